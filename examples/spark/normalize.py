"""Normalizes text files on Apache Spark, by piping each partition through the longhand command.

    spark-submit normalize.py MODEL INPUT OUTPUT [OPTION...]

Every executor needs `node` and `longhand` in a folder on the driver's PATH. The job ships MODEL to
them, unless it is "builtin".
Options go to the command as they are, such as `--min-confidence 0.9`.
"""

import os
import shlex
import sys

from pyspark import SparkContext, SparkFiles

if len(sys.argv) < 4:
    sys.exit(__doc__)
model, source, target, *options = sys.argv[1:]

with SparkContext(appName="longhand") as spark:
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
