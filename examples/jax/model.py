"""Exports a small model as StableHLO; or, given such a file, runs it on XLA and checks the result.

With --attention it uses a second model.
"""

import sys
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
from jax.extend.backend import get_backend, get_compile_options


def layer(x: jax.Array, weights: jax.Array) -> jax.Array:
    normal = x / jnp.sqrt((x * x).mean(-1, keepdims=True))
    return jnp.tanh(normal @ weights)


def attention(x: jax.Array, weights: jax.Array) -> jax.Array:
    keys = x.reshape(2, 4, 8).transpose(1, 0, 2).transpose(0, 2, 1).reshape(32, 2).reshape(8, 8)
    return jax.nn.softmax(x @ keys.T, axis=0) @ weights


def run_on_xla(stablehlo: str, *arguments: jax.Array) -> jax.Array:
    backend = get_backend()
    program = backend.compile_and_load(stablehlo, backend.devices()[:1], get_compile_options(1, 1))
    return program.execute(arguments)[0]


def main() -> None:
    x, weights = jax.random.normal(jax.random.key(0), (2, 8, 8))
    model = attention if "--attention" in sys.argv else layer
    files = [argument for argument in sys.argv[1:] if argument != "--attention"]
    if not files:
        print(jax.jit(model).lower(x, weights).as_text(), end="")
        return
    result = run_on_xla(Path(files[0]).read_text("utf-8"), x, weights)
    np.testing.assert_allclose(result, model(x, weights), atol=1e-5)
    print("XLA computes the same numbers.")


if __name__ == "__main__":
    main()
