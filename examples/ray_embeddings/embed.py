"""Embeds texts of any length with Ray Data, on one Tidepool session per actor, and writes them as Parquet."""

import argparse
import os
import site
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import tidepool
from numpy.typing import NDArray
from tokenizers import Tokenizer

Batch = dict[str, NDArray[Any]]

# The position embeddings of BERT-like models end here.
MAX_TOKEN_COUNT = 512


class Embedder:
    """An actor. Each text runs at its own length, so no time goes into padding."""

    def __init__(self, session: tidepool.InferenceSession, tokenizer: Tokenizer) -> None:
        self._session = session
        self._input_names = [value.name for value in session.get_inputs()]
        self._tokenizer = tokenizer
        tokenizer.no_padding()
        tokenizer.enable_truncation(MAX_TOKEN_COUNT)

    def __call__(self, batch: Batch) -> Batch:
        return {**batch, "embedding": np.stack([self.embed_text(text) for text in batch["text"]])}

    def embed_text(self, text: str) -> NDArray[np.float32]:
        """Returns the mean of the tokens' hidden states, scaled to unit length."""
        tokens = self._tokenizer.encode(text)
        inputs = {
            "input_ids": tokens.ids,
            "attention_mask": tokens.attention_mask,
            "token_type_ids": tokens.type_ids,
        }
        hidden_states = self._session.run(None, {name: [inputs[name]] for name in self._input_names})[0]
        mean = hidden_states[0].mean(axis=0)
        return mean / np.linalg.norm(mean)


@contextmanager
def start_local_ray(cpu_count: int) -> Iterator[None]:
    """Runs Ray on 127.0.0.1, where it contacts no other host. Ray must not have been imported yet."""
    with tempfile.TemporaryDirectory() as home_directory:
        # Even with usage statistics off, Ray queries the cloud providers' metadata addresses unless it finds
        # a cluster configuration in the home directory.
        Path(home_directory, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        os.environ.update(
            PYTHONUSERBASE=site.getuserbase(),
            HOME=home_directory,
            RAY_USAGE_STATS_ENABLED="0",
            # Otherwise Ray replaces 127.0.0.1 with the machine's external address, on any system.
            RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",
        )
        import ray

        with ray.init("local", num_cpus=cpu_count, include_dashboard=False, _node_ip_address="127.0.0.1"):
            yield


def embed_texts(arguments: argparse.Namespace, embedder_arguments: tuple[object, ...]) -> None:
    import ray

    # A block is the unit of work, so each actor needs several.
    texts = ray.data.read_text(str(arguments.texts.absolute()), encoding="utf-8-sig")
    embeddings = texts.repartition(4 * arguments.actors).map_batches(
        Embedder,
        fn_constructor_args=embedder_arguments,
        compute=ray.data.ActorPoolStrategy(size=arguments.actors),
        num_cpus=1,
        batch_size=64,
    )
    embeddings.write_parquet(str(arguments.output.absolute()), mode=ray.data.SaveMode.ERROR)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "model", type=Path, help="a BERT-like .onnx file whose first output is its hidden states"
    )
    parser.add_argument("tokenizer", type=Path, help="its tokenizer.json")
    parser.add_argument("texts", type=Path, help="a UTF-8 file, or a directory of them, with one text a line")
    parser.add_argument("output", type=Path, help="a new directory")
    parser.add_argument("--actors", type=int, default=2, help="each uses one core (default: %(default)s)")
    parser.add_argument("--address", help="of a Ray cluster (default: start a local instance)")
    arguments = parser.parse_args()
    if arguments.actors < 1:
        parser.error("--actors must be at least 1")
    for path in (arguments.model, arguments.tokenizer, arguments.texts):
        if not path.exists():
            parser.error(f"{path} does not exist")
    if arguments.output.exists():
        parser.error(f"{arguments.output} already exists")

    # Ray pickles both for the actors, so the other machines need neither file.
    session = tidepool.InferenceSession(arguments.model, num_threads=1)
    embedder_arguments = (session, Tokenizer.from_file(str(arguments.tokenizer)))
    if arguments.address is None:
        # One more than the actors, for the tasks that read and write.
        with start_local_ray(arguments.actors + 1):
            embed_texts(arguments, embedder_arguments)
    else:
        import ray

        ray.init(arguments.address)
        embed_texts(arguments, embedder_arguments)


if __name__ == "__main__":
    main()
