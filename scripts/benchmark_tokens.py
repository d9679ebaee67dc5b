"""Time cleaning and tokenizing the film reviews.

python -m scripts.benchmark_tokens [--documents N]
"""

import argparse
from itertools import islice

from scripts.build_demos import film_reviews
from scripts.timing import seconds
from sweat_core.corpus.tokens import Tokenizer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int)
    texts = [review.text for review in islice(film_reviews(), parser.parse_args().documents)]
    taken = seconds(lambda: sum(map(len, map(Tokenizer().tokenize, texts))), repeats=5)
    print(f"{len(texts):,} reviews: {taken:.2f} s")


if __name__ == "__main__":
    main()
