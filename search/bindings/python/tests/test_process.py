"""The interpreter lock, signals, the cache and the command."""

import importlib.metadata
import json
import math
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

import slidewise as sw

ENDLESS = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"
SLOWLY = {"algorithm": "ida", "heuristic": "misplaced", "threads": 1}


@pytest.fixture(autouse=True)
def ctrl_c_is_not_ignored():
    """A job in the background starts with SIGINT ignored, and its children would too."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def python(code, **settings):
    return subprocess.run(
        [sys.executable, "-c", code],
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
        **settings,
    )


@pytest.mark.parametrize(
    "call",
    [
        lambda: sw.solve(ENDLESS, **SLOWLY),
        lambda: sw.distances([ENDLESS] * 4, **SLOWLY),
        lambda: sw.compare([ENDLESS] * 4, "ida:misplaced", time_limit="1h"),
        lambda: sw.solve(ENDLESS, heuristic=lambda board: 0),
        lambda: [sw.explore(rows=3, cols=4, threads=1) for _ in range(100)],
        lambda: sw.scramble(rows=30, cols=30, count=10**9),
    ],
)
def test_another_thread_runs_during_a_search_and_can_interrupt_it(call):
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            call()
    finally:
        timer.cancel()
    assert sw.solve("1 2/0 3").length == 1


def test_progress_goes_to_a_function_which_can_end_the_search():
    def enough(event):
        raise InterruptedError(event)

    with pytest.raises(InterruptedError) as raised:
        sw.solve(ENDLESS, progress=enough, **SLOWLY)
    event = raised.value.args[0]
    assert event["kind"] == "search" and event["expanded"] > 0 and event["lower_bound"] >= 15


def test_a_callback_can_itself_search():
    exact = sw.Heuristic(sw.distances, batch=8, admissible=True)
    result = sw.solve("8 6 7/2 5 4/3 0 1", heuristic=exact)
    assert result.length == result.stats.expanded == 31


def test_tables_are_shared_with_the_command(command, tmp_path):
    env = {**os.environ, "SLIDEWISE_CACHE_DIR": str(tmp_path)}
    board = "8 6 7/2 5 4/3 0 1"

    def files():
        return {path.name: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}

    solved = python(f"import slidewise; slidewise.solve({board!r}, tables='small')", env=env)
    built = files()
    assert solved.returncode == 0 and built
    assert command("solve", board, "--tables=small", "--format=length", env=env).stdout == "31\n"
    assert files() == built


def test_the_command_has_its_streams_and_exit_status(command):
    assert command("--version").stdout == f"slidewise {sw.__version__}\n"
    batch = command("solve", "--format", "length", input="1 2/0 3\n2 1/3 0\n")
    assert (batch.stdout, batch.returncode) == ("1\n-1\n", 1)
    wrong = command("solve", "--no-such-flag")
    assert wrong.returncode == 2 and "Usage: slidewise solve" in wrong.stderr


def test_the_command_starts_without_numpy():
    assert (
        python("import sys, slidewise.__main__; print('numpy' in sys.modules)").stdout == "False\n"
    )


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_stops_the_command_with_a_report(program):
    arguments = ["solve", "1 2/0 3", ENDLESS, "--format=length", "--heuristic=misplaced"]
    with subprocess.Popen(
        [program, *arguments],
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            assert process.stdout.readline() == "1\n"
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 3
        finally:
            process.kill()


@pytest.mark.parametrize("call", [sw.solve, sw.hint, sw.distances])
def test_a_search_in_a_thread_can_be_cancelled(call):
    begun, cancel = threading.Event(), threading.Event()
    with ThreadPoolExecutor(1) as pool:
        options = {"cancel": cancel, "time_limit": 120, **SLOWLY}
        search = pool.submit(call, ENDLESS, progress=lambda event: begun.set(), **options)
        assert begun.wait(60)
        cancel.set()
        assert isinstance(search.exception(60), sw.StoppedError)
    assert sw.solve("1 2/0 3", cancel=threading.Event()).length == 1


FORK = """
import os, signal, slidewise as sw

def solve(**options):
    return sw.solve("fifteen-two-solutions", tables="small", **options).length

children = []

def fork(event):
    if event["kind"] == "table" and not children:
        children.append(os.fork())
        if children == [0]:
            signal.alarm(100)
            os._exit(solve())

print(solve(progress=fork), os.waitstatus_to_exitcode(os.waitpid(children[0], 0)[1]))
"""


@pytest.mark.skipif(os.name != "posix", reason="it forks")
def test_a_process_that_is_forked_while_tables_are_built_can_search(tmp_path):
    env = {**os.environ, "SLIDEWISE_CACHE_DIR": str(tmp_path)}
    assert python(FORK, env=env).stdout == "52 52\n"


def test_a_result_is_the_commands_json(command):
    result = sw.solve("4 1 2/5 0 3", time_limit=math.inf)
    ours = json.loads(json.dumps(result.to_dict()))
    theirs = json.loads(command("solve", "4 1 2/5 0 3", "--format=json").stdout)
    assert ours.pop("stats").keys() == theirs.pop("stats").keys() and ours == theirs
    frame = pd.json_normalize([result.to_dict()])
    assert frame["stats.expanded"].tolist() == [result.stats.expanded]


def test_the_wheel_has_its_licences_and_a_readme():
    wheel = importlib.metadata.distribution("slidewise")
    for name, words in [("MIT", "Permission is"), ("APACHE", "Apache"), ("MPL", "Mozilla")]:
        assert words in wheel.read_text(f"licenses/LICENSE-{name}")
    assert "priority-queue" in wheel.read_text("licenses/NOTICE")
    assert "sw.solve" in wheel.read_text("METADATA")
