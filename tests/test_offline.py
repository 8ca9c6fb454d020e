"""`support.run` watches every command in the suite. These show that the watch works."""

import socket

from tests import offline
from tests.support import run


def test_a_command_that_runs_a_network_opens_no_connection():
    result = run("eval", "expert", "greedy", "--fights", 2)
    assert (result.returncode, result.stderr) == (0, "")


def test_with_cluster_it_does_and_is_caught():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        result = run("eval", "pack", "greedy", "--cluster", f"127.0.0.1:{held.getsockname()[1]}")
    assert result.returncode == offline.STATUS
    assert "127.0.0.1" in result.stderr
