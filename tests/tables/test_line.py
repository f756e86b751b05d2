import asyncio
from contextlib import closing

from usoneko.storage.database import Database
from usoneko.tables.line import Line

ADD = "INSERT INTO analyses VALUES (?, 'name', '{}')"


def on_a_line(folder, scene):
    """What the scene returns, and the rows that it stored."""

    async def run():
        with closing(Database(folder)) as database:
            result = await scene(Line(database))
            rows = await database.read(lambda db: db.execute("SELECT table_id FROM analyses").fetchall())
        return result, sorted(name for (name,) in rows)

    return asyncio.run(run())


def job(name, log, fails_at=None, sql=ADD):
    for stage, statements in enumerate([None, [(sql, [name])], None]):
        if stage == fails_at:
            raise ValueError(name)
        log.append(f"{name}{stage}")
        yield statements


def test_jobs_of_one_turn_take_each_stage_together(tmp_path):
    log = []
    _, rows = on_a_line(tmp_path, lambda line: asyncio.gather(*(line.run(job(name, log)) for name in "ab")))
    assert log == ["a0", "b0", "a1", "b1", "a2", "b2"]
    assert rows == ["a", "b"]


def test_a_job_that_fails_at_any_stage_costs_the_others_nothing(tmp_path):
    log = []
    jobs = [job("a", log, 0), job("b", log, 2), job("c", log), job("d", log, sql="NOT SQL")]
    (a, b, c, d), rows = on_a_line(
        tmp_path, lambda line: asyncio.gather(*map(line.run, jobs), return_exceptions=True)
    )
    assert (a.args, b.args, c, d.code) == (("a",), ("b",), None, "store_failed")
    assert [entry for entry in log if entry.endswith("2")] == ["c2"]
    assert rows == ["b", "c"]


def test_a_job_is_finished_though_nobody_waits_for_it(tmp_path):
    log = []

    async def scene(line):
        line.run(job("a", log)).cancel()
        await line.run(job("b", log))

    assert on_a_line(tmp_path, scene)[1] == ["a", "b"]
    assert "a2" in log
