"""Searches the first rows of a float32 matrix for the rest. Prints the seconds, without start-up or I/O."""

import sys
import time

import faiss
import numpy

source, out = sys.argv[1:3]
dim, target_count, k, threads = map(int, sys.argv[3:])
faiss.omp_set_num_threads(threads)
vectors = numpy.fromfile(source, dtype=numpy.float32).reshape(-1, dim)

start = time.perf_counter()
faiss.normalize_L2(vectors)
index = faiss.IndexFlatIP(dim)
index.add(vectors[:target_count])
_, ids = index.search(vectors[target_count:], k)
print(time.perf_counter() - start)
ids.astype(numpy.uint32).tofile(out)
