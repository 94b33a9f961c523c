"""Whatever stops a writer, the old file or the new one is whole, and the next run clears up."""

import errno
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import pytest
from helpers import COMMAND, rows, write

import duckslope
from duckslope.jobs import derive

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and limits")

OLD = "user,item,rating\n" + "".join(f"u{n % 9},i{n % 7},{n % 5 + 1}\n" for n in range(40))
NEW = "user,item,rating\nnew,i1,3\n"
# Each command, and the ratings that it leaves.
COMMANDS = {
    "build": (["build", "new.csv", "-o", "model.duckdb", "--force"], 1),
    "update": (["update", "model.duckdb", "new.csv"], 41),
    "forget": (["forget", "model.duckdb", "u0"], 35),
}
FILES = {"model.duckdb", "old.duckdb", "new.csv", "ratings.csv", "temporary"}


@pytest.fixture(autouse=True)
def model(in_scratch_folder, monkeypatch, shared_model):
    shutil.copy(shared_model("forty", write(OLD)), "model.duckdb")
    write(NEW, "new.csv")
    with duckdb.connect("model.duckdb") as connection:
        connection.execute("create table notes as select 'mine' as note")
    shutil.copy("model.duckdb", "old.duckdb")
    Path("temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(Path("temporary").absolute()))


def start(arguments, **options):
    return subprocess.Popen([COMMAND, *arguments], stderr=subprocess.PIPE, text=True, **options)


def files():
    return {str(path) for path in Path().rglob("*")}


def is_old():
    return Path("model.duckdb").read_bytes() == Path("old.duckdb").read_bytes()


def n_ratings():
    with duckslope.open("model.duckdb") as model:
        assert rows(
            model, "select (select count(*) from ratings) = count(*) from predictions where is_rated"
        ) == [(True,)]
        return rows(model, "select count(*) from ratings")[0][0]


def wait_for_draft(process):
    while process.poll() is None and not any(Path().glob(".duckslope-*.tmp/model.duckdb")):
        time.sleep(0.002)


@pytest.mark.parametrize("command", COMMANDS)
def test_kills_at_random_moments_lose_nothing(command):
    arguments, n_after = COMMANDS[command]
    started = time.perf_counter()
    start(arguments).communicate()
    duration, rng = time.perf_counter() - started, random.Random(command)
    for _ in range(17):
        shutil.copy("old.duckdb", "model.duckdb")
        with start(arguments) as process:
            time.sleep(duration * rng.uniform(0.15, 1.05))
            process.kill()
        assert is_old() or n_ratings() == n_after
    shutil.copy("old.duckdb", "model.duckdb")
    with start(arguments) as process:
        wait_for_draft(process)
        process.kill()
    assert files() > FILES
    start(arguments).communicate()
    assert (n_ratings(), files()) == (n_after, FILES)


@pytest.mark.parametrize(("command", "delay"), [("build", 0), ("update", 0.05), ("forget", 0.15)])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_clears_up_at_once(command, delay, stop):
    process = start(COMMANDS[command][0], preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    wait_for_draft(process)
    time.sleep(delay)
    process.send_signal(stop)
    assert "Traceback" not in process.communicate()[1]
    assert (process.returncode and is_old()) or n_ratings() == COMMANDS[command][1]
    assert files() == FILES


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("shortage", ["disk", "memory"])
def test_running_out_leaves_the_old_file(command, shortage):
    import resource

    if shortage == "disk":
        process = start(
            COMMANDS[command][0], preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (400_000,) * 2)
        )
    else:
        process = start([*COMMANDS[command][0], "--memory-limit", "2MB"])
    error = process.communicate()[1]
    assert {"disk": "space", "memory": "--memory-limit"}[shortage] in error
    assert ("Traceback" in error, process.returncode, is_old(), files()) == (False, 1, True, FILES)


def test_writers_take_turns():
    writers = [
        start(["update", "model.duckdb", write(NEW.replace("new", f"new{n}"), f"temporary/{n}.csv")])
        for n in range(4)
    ]
    writers.append(start(COMMANDS["forget"][0]))
    assert "Waiting for another" in "".join(writer.communicate()[1] for writer in writers)
    assert ([writer.returncode for writer in writers], n_ratings()) == ([0] * 5, 35 + 4)


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("read_only", [True, False])
def test_a_reader_does_not_block_but_a_writer_does(run, command, read_only):
    Path("model.duckdb").chmod(0o640)
    hold = f"import duckdb; c = duckdb.connect('model.duckdb', {read_only}); print(flush=True); input(); "
    hold += "print(c.sql('select count(*) from ratings').fetchall())"
    with subprocess.Popen(
        [sys.executable, "-c", hold], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        holder.stdout.readline()
        result = run(*COMMANDS[command][0], status=0 if read_only else 1)
        assert holder.communicate(b"\n")[0].strip() == b"[(40,)]"
    assert ("open for writing" in result.stderr) != read_only
    assert n_ratings() == (COMMANDS[command][1] if read_only else 40)
    assert Path("model.duckdb").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("command", COMMANDS)
def test_a_writer_in_the_same_process_is_refused(run, command):
    with duckdb.connect("model.duckdb"):
        assert "open for writing" in run(*COMMANDS[command][0], status=1).stderr
    Path("link.duckdb").hardlink_to("model.duckdb")
    with duckdb.connect().execute("attach 'link.duckdb'"):
        assert "open for writing" in run(*COMMANDS[command][0], status=1).stderr
    assert n_ratings() == 40


@pytest.mark.parametrize("command", COMMANDS)
def test_a_write_ahead_log_is_refused(run, command):
    with duckdb.connect("model.duckdb") as connection:
        connection.execute("pragma disable_checkpoint_on_shutdown; delete from notes")
    assert "model.duckdb.wal" in run(*COMMANDS[command][0], status=1).stderr


def test_a_change_made_meanwhile_is_not_overwritten(run, monkeypatch):
    def intrude(*_):
        subprocess.run(
            [
                sys.executable,
                "-c",
                "import duckdb; duckdb.connect('model.duckdb').sql('create table late as select 1')",
            ],
            check=True,
        )

    monkeypatch.setattr(derive, "write_manifest", intrude)
    assert "changed" in run(*COMMANDS["build"][0], status=1).stderr
    assert "1" in run("sql", "model.duckdb", "from late").stdout


@pytest.mark.parametrize("named", ["link.duckdb", "model.duckdb"])
def test_a_log_that_is_named_after_a_link_is_refused(command, named):
    with duckdb.connect("model.duckdb") as connection:
        connection.execute("pragma disable_checkpoint_on_shutdown; delete from ratings where user_id = 'u1'")
    Path("link.duckdb").symlink_to("model.duckdb")
    # Where DuckDB 1.4 leaves it.
    Path("model.duckdb.wal").rename("link.duckdb.wal")
    assert "link.duckdb.wal" in command("forget", named, "u0", status=1).stderr
    assert is_old()


@pytest.mark.skipif(sys.platform != "linux", reason="lists open files in /proc")
def test_a_draft_is_published_with_no_handle_open_and_its_folder_is_synced(monkeypatch):
    events, replace, fsync = [], os.replace, os.fsync
    model = duckslope.open("model.duckdb")

    def open_models():
        files = [os.path.realpath(link) for link in Path("/proc/self/fd").iterdir()]
        return [file for file in files if file.startswith(str(Path.cwd())) and file.endswith(".duckdb")]

    def refuse(*_):
        raise OSError(errno.EINVAL, "No such owner in this container")

    monkeypatch.setattr(os, "replace", lambda *paths: (events.append(open_models()), replace(*paths)))
    monkeypatch.setattr(
        os, "fsync", lambda file: (events.append(Path(f"/proc/self/fd/{file}").is_dir()), fsync(file))
    )
    monkeypatch.setattr(os, "chown", refuse)
    assert open_models()
    model.update("new.csv")
    assert (events, n_ratings()) == ([False, [], True], 41)
