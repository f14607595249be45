import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import pyarrow.parquet
from tokenizers import Tokenizer, models, pre_tokenizers

WORDS = ["<unknown>", "high", "low", "tide", "pool", "café"]

MODEL = """
<ir_version: 8, opset_import: ["" : 17]>
encoder (int64[1, length] input_ids, int64[1, length] attention_mask) => (float[1, length, 8] hidden) {
    axis = Constant<value_ints = [2]>()
    weights = Cast<to = 1>(attention_mask)
    hidden_weights = Unsqueeze(weights, axis)
    embedded = Gather(table, input_ids)
    hidden = Mul(embedded, hidden_weights)
}"""


def test_every_text_is_embedded_on_a_local_ray_instance(tmp_path):
    random = np.random.default_rng(0)
    table = random.standard_normal((len(WORDS), 8), dtype=np.float32)
    model = onnx.parser.parse_model(MODEL)
    model.graph.initializer.append(onnx.numpy_helper.from_array(table, "table"))
    onnx.save(model, tmp_path / "model.onnx")
    tokenizer = Tokenizer(models.WordLevel({word: index for index, word in enumerate(WORDS)}, WORDS[0]))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    texts = [" ".join(random.choice(WORDS[1:], length)) for length in range(1, 101)]
    # As Windows saves it, with a byte order mark, CRLF and a blank line.
    (tmp_path / "texts.txt").write_bytes("\r\n".join([*texts, "", ""]).encode("utf-8-sig"))

    script = Path(__file__).with_name("embed.py")
    arguments = [tmp_path / name for name in ("model.onnx", "tokenizer.json", "texts.txt", "output")]
    subprocess.run([sys.executable, script, *arguments], check=True, timeout=600)

    rows = pyarrow.parquet.read_table(tmp_path / "output").to_pylist()
    assert sorted(row["text"] for row in rows) == sorted(texts)
    for row in rows:
        mean = table[[WORDS.index(word) for word in row["text"].split()]].mean(axis=0)
        np.testing.assert_allclose(row["embedding"], mean / np.linalg.norm(mean), atol=1e-5)
