"""Trains CBOW with gensim's fastest input mode, and writes binary vectors."""

import sys

from gensim.models import Word2Vec

corpus, out, loss = sys.argv[1:4]
dim, window, epochs, min_count, threads, seed = map(int, sys.argv[4:10])
model = Word2Vec(
    corpus_file=corpus,
    vector_size=dim,
    window=window,
    epochs=epochs,
    min_count=min_count,
    workers=threads,
    hs=int(loss == "hs"),
    negative=5 if loss == "ns" else 0,
    sample=1e-3,
    seed=seed,
    alpha=float(sys.argv[10]),
)
model.wv.save_word2vec_format(out, binary=True)
