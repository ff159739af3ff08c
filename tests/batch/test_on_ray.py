"""Ray's workers give just what one process does."""

import os
import pickle
import shutil
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

from spacy_structpred.batch import on_ray
from spacy_structpred.batch.jobs import Job
from spacy_structpred.batch.plan import Plan
from tests.support.every_feature import EVERY_INPUT, EVERY_OPTION, FIELDS, assert_options_show
from tests.support.helpers import LINES, ROOT, SAMPLES, STORY, contents

TALK = (ROOT / "examples/talk.json").read_text("utf-8")
VTT = (SAMPLES / "talk.vtt").read_text("utf-8")


@pytest.fixture
def ray(monkeypatch, tmp_path_factory):
    """A Ray that keeps to this machine.

    Without a cluster's config it asks the metadata servers of clouds where it runs, even if it is
    to report no usage.
    """
    home = tmp_path_factory.getbasetemp() / "home"  # Ray makes its token there once in a process.
    home.mkdir(exist_ok=True)
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # The loopback address, anywhere
    return pytest.importorskip("ray")


@pytest.mark.parametrize("format", ["srt", "vtt"])
def test_a_worker_writes_the_same_subtitles(annotate, monkeypatch, format):
    """Ray takes seconds to start, so here its task runs in this process."""

    def run_on_ray(jobs, plan, address):
        return [on_ray._run_job(pickle.dumps(plan), job.with_absolute_paths()) for job in jobs]

    monkeypatch.setattr(import_module("spacy_structpred.cli.annotate"), "run_on_ray", run_on_ray)
    command = ["in", "--format", format, "--speaker-names", *EVERY_OPTION]
    annotate(*command, "-o", "here", files={"in/talk.json": TALK})
    annotate(*command, "-o", "out", "--ray", "--threads", 2)
    assert "Ken: Yes, I can." in Path(f"out/talk.{format}").read_text("utf-8")
    assert contents(Path("out")) == contents(Path("here"))


@pytest.mark.needs_plain_build
def test_on_ray_as_without_it(annotate, ray):
    annotate(files=EVERY_INPUT | {"in/bad.srt": "no cues", "blob": VTT}, stdin="")
    Path("in/call.vtt").symlink_to("../blob")
    command = ["in", "--format", "jsonl", *EVERY_OPTION, *FIELDS]
    annotate(*command, "-o", "here", status=1)
    assert "bad.srt" in annotate(*command, "-o", "out", "--ray", status=1).stderr
    written = contents(Path("out"))
    assert "call.jsonl" in written and written == contents(Path("here"))
    assert_options_show(b"".join(written.values()))
    assert not ray.is_initialized()
    Path("in/bad.srt").unlink()
    assert f"Skipped {len(written)} finished" in annotate(*command, "-o", "out", "--ray").stderr


DEADLY = """
import os
from spacy.language import Language

@Language.component("deadly")
def deadly(doc):
    return os._exit(1) if "poison" in doc.text else doc
"""


@pytest.mark.needs_plain_build
def test_a_file_that_kills_rays_workers_is_given_up(
    annotate, coref_path, tmp_path, monkeypatch, ray
):
    shutil.copytree(coref_path, "model")
    config = Path("model/config.cfg").read_text().replace('"latent_coref"]', '"deadly"]')
    plugin = {
        "model/config.cfg": f'{config}\n[components.deadly]\nfactory = "deadly"\n',
        "deadly.py": DEADLY,
        "deadly-1.dist-info/METADATA": "Name: deadly\nVersion: 1\n",
        "deadly-1.dist-info/entry_points.txt": "[spacy_factories]\ndeadly = deadly:deadly\n",
    }
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    files = plugin | {"in/a.txt": "poison", "in/b.txt": STORY}
    result = annotate("in", "-o", "out", "--model", "model", "--ray", files=files, status=1)
    assert "a.txt: 3 workers died" in result.stderr
    assert contents(Path("out")) == {"b.txt": LINES.encode()}


class GrowingCluster:
    """Stands in for Ray. It has no CPU at first, and gains a node of two while tasks must wait."""

    def __init__(self):
        self.sizes, self.cpus_asked, self.most_at_once = [0], [], 0

    def nodes(self):
        return [{"Alive": True, "Resources": {"CPU": size}} for size in self.sizes]

    def remote(self, **options):
        return lambda function: self

    def options(self, num_cpus):
        self.cpus_asked.append(num_cpus)
        return SimpleNamespace(remote=lambda plan, job: object())

    def wait(self, tasks, timeout):
        self.most_at_once = max(self.most_at_once, len(tasks))
        if len(tasks) > len(self.sizes) - 1 and len(self.sizes) <= 8:
            self.sizes.append(2)
            return [], tasks
        return tasks[:1], tasks[1:]

    def get(self, task):
        return []


def test_ray_asks_for_no_more_than_a_node_has_and_lets_a_cluster_grow():
    cluster, jobs = GrowingCluster(), [Job({"a": Path("a.txt")}, None, "text")] * 40
    assert len(list(on_ray._run_all(cluster, jobs, Plan("model", n_threads=4)))) == 40
    assert set(cluster.cpus_asked) == {1, 2}
    assert cluster.most_at_once > 8
