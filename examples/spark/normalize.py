"""Normalizes text files on Apache Spark, by piping each partition through the longhand command.

    spark-submit normalize.py MODEL INPUT OUTPUT [OPTION...]

Every executor needs `node` and `longhand` in a folder on the driver's PATH. The job ships MODEL to
them, unless it is "builtin".
Options go to the command as they are, such as `--min-confidence 0.9`.
The input must be UTF-8, or the job fails before it writes anything.
"""

import os
import re
import shlex
import sys

from pyspark import SparkContext, SparkFiles
from pyspark.sql import SparkSession, functions


def require_utf8(row):
    path, line = row
    try:
        line.decode("utf-8")
    except UnicodeDecodeError as error:
        near = bytes(line[max(0, error.start - 20) : error.end + 20])
        raise ValueError(f"{path} is not UTF-8 text, near {near}; convert it first") from None


if len(sys.argv) < 4:
    sys.exit(__doc__)
model, source, target, *options = sys.argv[1:]

with SparkContext(appName="longhand") as spark:
    # textFile turns bytes that are not UTF-8 into U+FFFD. This reader keeps them, but not the files' order.
    lines = SparkSession(spark).read.text(re.split(r",(?![^{]*})", source))
    lines.select(functions.input_file_name(), lines.value.cast("binary")).foreach(require_utf8)

    if model != "builtin":
        spark.addFile(model)
        name = os.path.basename(model)
        # An executor finds shipped files in its working folder. In local mode there is only the driver.
        in_driver = spark.master.split("[")[0] == "local"
        model = SparkFiles.get(name) if in_driver else f"./{name}"

    # Spark runs a task on each core already.
    command = shlex.join(["longhand", "--model", model, "--threads", "1", *options])
    # A piped command inherits no environment.
    env = {"PATH": os.environ["PATH"]}
    # Without checkCode, a child that fails would leave a short partition and a job that succeeds.
    spark.textFile(source).pipe(command, env, checkCode=True).saveAsTextFile(target)
