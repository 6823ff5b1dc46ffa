"""What the tests of the sprawl command share."""
import json
import subprocess
from pathlib import Path

from harness import BUILD, environment, run

SMALL = ["--size", "64x36", "--view-distance", "100", "--quality", "low"]


def succeed(*arguments, env=None):
    result = run("sprawl", *arguments, env=env)
    assert result.returncode == 0, result.stderr
    return result


def refusal(status, *arguments):
    result = run("sprawl", *arguments)
    assert (result.returncode, result.stdout) == (status, "")
    assert result.stderr.count("\n") == 1, result.stderr
    return result.stderr


def start(*arguments, **options):
    return subprocess.Popen([BUILD / "sprawl", *arguments], env=environment(), **options)


def files(folder="."):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in Path(folder).rglob("*") if path.is_file()}


def write_poses(poses):
    Path("poses.json").write_text(json.dumps(poses))
    return ["--poses", "poses.json", "--out-dir", "set"]
