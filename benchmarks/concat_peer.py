"""Times ConCat for `speed.py`, in an environment of its own: `pip install concat-ls torch transformers`.

It reads lines of {text, word} and prints the seconds for each. NLTK_DATA must hold `wordnet` and `stopwords`.
"""

import json
import sys
import time

import nltk
from transformers import AutoModel

# ConCat calls NLTK's downloader, sentence splitter and tagger. It ignores the tags, so leaving them out only helps it.
nltk.download = lambda *arguments, **options: True
nltk.word_tokenize = nltk.NLTKWordTokenizer().tokenize
nltk.pos_tag = lambda words: [(word, "NN") for word in words]

from concat import ConCat  # noqa: E402

peer = ConCat("FacebookAI/roberta-base")
peer.raw_model = AutoModel.from_pretrained(
    peer.model_name, output_hidden_states=True, output_attentions=True, attn_implementation="eager"
)
for line in sys.stdin:
    asked = json.loads(line)
    started = time.perf_counter()
    peer.lexsub(asked["text"], asked["word"])
    print(time.perf_counter() - started, flush=True)
