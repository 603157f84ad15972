"""Record what the reference implementation of the multilingual model gives for a few texts.

python -m training.reference_vectors

It needs the `research` extra. tests/models/test_multilingual.py holds our graph to the result.
"""

import json
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

from limbica.models.multilingual.download import REVISION
from limbica.models.names import MULTILINGUAL

TEXTS = (
    "Which port does the staging server listen on?",
    "Мы перенесли staging на порт 9443, не забудь",
    "部署之前一定要先跑测试",
    "El cliente prefiere las facturas en euros.",
    "請求書は月末にまとめて送る",
    "def total(rows):\n\treturn  sum(rows)  # 🙂 ᛗ",
    " ".join(f"Step {number} of the Straße migration is done." for number in range(20)),
)
TARGET = Path(__file__).parents[1] / "tests" / "models" / "reference_vectors.jsonl"


def main() -> None:
    tokenizer = AutoTokenizer.from_pretrained(MULTILINGUAL, revision=REVISION)
    model = AutoModel.from_pretrained(MULTILINGUAL, revision=REVISION, dtype=torch.float32)
    with TARGET.open("w", encoding="utf-8") as file, torch.no_grad():
        for text in TEXTS:
            [states] = model(**tokenizer(text, return_tensors="pt")).last_hidden_state
            vector = [round(value, 3) for value in states[0].tolist()]
            row = {"text": text, "tokens": len(states) - 2, "vector": vector}
            print(json.dumps(row, ensure_ascii=False), file=file)


if __name__ == "__main__":
    main()
