"""Normalizes pandas columns through one longhand process, which loads its model once and stays open.

    with Longhand("--model", "care.lh") as longhand:
        frame["clean"] = longhand.normalize_column(frame["note"])

`longhand` must be on the PATH. Options go to the command as they are.
"""

import contextlib
import json
import shutil
import subprocess
import threading

import pandas


class Longhand:
    """A pipe to the command. Use it from one thread at a time."""

    def __init__(self, *options):
        # JSON Lines keeps a text with line breaks in one record. On Windows, which() finds longhand.cmd.
        command = [shutil.which("longhand") or "longhand", "--field", "text", *options]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )

    def normalize(self, texts):
        """Takes strings, and returns a list of them."""
        requests = [json.dumps({"text": text}) + "\n" for text in texts]
        # A pipe holds little, so writing everything before reading would leave both sides waiting.
        writer = threading.Thread(target=self._send, args=(requests,))
        writer.start()
        try:
            return [self._receive() for _ in requests]
        except BaseException:
            # After Ctrl-C, the answers still in the pipe would be taken for the next call's.
            self._process.kill()
            writer.join()
            self.close()
            raise
        finally:
            writer.join()

    def normalize_column(self, column):
        """Returns a new Series. Missing values, and others that are not strings, stay as they are."""
        texts = list({value for value in column if isinstance(value, str)})
        clean = dict(zip(texts, self.normalize(texts)))
        result = column.map(lambda value: clean[value] if isinstance(value, str) else value)
        return result if isinstance(column.dtype, pandas.CategoricalDtype) else result.astype(column.dtype)

    def close(self):
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._process.stdout.close()
        self._process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _send(self, requests):
        # The reader reports a pipe that is broken or closed.
        with contextlib.suppress(OSError, ValueError):
            self._process.stdin.writelines(requests)
            self._process.stdin.flush()

    def _receive(self):
        line = self._process.stdout.readline()
        if not line:
            raise subprocess.CalledProcessError(self._process.wait(), self._process.args)
        return json.loads(line)["text"]
