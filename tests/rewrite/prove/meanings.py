"""Asks graft-opt what ops give for constants, by having it prove rules about them."""

import json
import subprocess
import tempfile
from pathlib import Path


def prove(program, text, *flags, suffix=".pdll"):
    """The JSON of each pattern, by its name."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rules" + suffix)
        path.write_text(text)
        command = [program, "--prove=json", "--prove-time-limit=300", f"--patterns={path}", *flags]
        done = subprocess.run(command, capture_output=True, text=True)
    proofs = {line["pattern"]: line for line in map(json.loads, done.stdout.splitlines())}
    is_refuted = any(proof["verdict"] == "refuted" for proof in proofs.values())
    assert proofs and done.returncode == is_refuted, done.stderr[:4000]
    return proofs


def disagreements(program, constant, cases):
    """Each case is an op's name, attributes, operands and results; a number is (text, type).

    Gives the cases whose results the op's meaning does not allow, and the number of the others whose
    meaning is no poison and no undefined behaviour.
    """

    def make(number):
        return f'op<{constant}> {{value = attr<"{number[0]} : {number[1]}">}} -> (type<"{number[1]}">).0'

    rules = []
    for i, (name, attributes, operands, results) in enumerate(cases):
        types = ", ".join(f'type<"{type_}">' for _, type_ in results)
        entries = ", ".join(f'{key} = attr<"{value}">' for key, value in attributes.items())
        op = f"op<{name}>({', '.join(map(make, operands))}) {f'{{{entries}}}' * bool(entries)} -> ({types})"
        poison = ", ".join(f'op<ub.poison> -> (type<"{type_}">).0' for _, type_ in results)
        rules.append(f"Pattern Is{i} => replace {op} with ({', '.join(map(make, results))});\n")
        rules.append(f"Pattern Poison{i} => replace {op} with ({poison});\n")
    proofs = prove(program, "".join(rules))
    faults, num_defined = [], 0
    for i, case in enumerate(cases):
        proof = proofs[f"Is{i}"]
        if proof["verdict"] != "proved":
            faults.append(f"{case}: {proof.get('result') or proof['reason']}")
        else:
            num_defined += proofs[f"Poison{i}"]["verdict"] == "refuted"
    return faults, num_defined
