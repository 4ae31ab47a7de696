"""One real server for the session. Each test gets a database of its own, cloned from a template."""

import html
import itertools
import json
import os
import re
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import psycopg
import pytest
from hypothesis import HealthCheck, settings

from kbp import KnowledgeBase
from kbp.cli.demo import SAMPLE
from kbp.db.connection import Database
from kbp.db.server import ADMIN, OWNER, PrivateServer

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# No test may reach a database of the person who runs it.
os.environ.pop("KBP_DATABASE_URL", None)
os.environ.pop("KBP_HOME", None)
os.environ.pop("KBP_VOTERS", None)
# Reading is slow, so a test that is not about it asks for it with the fixture `reader`.
READER = os.environ.get("KBP_READER", "")
os.environ["KBP_READER"] = "off"


class Databases:
    def __init__(self, server):
        self.server = server
        self.names = (f"test_{number}" for number in itertools.count())

    def admin(self, statement, database="postgres"):
        with psycopg.connect(self.server.url(ADMIN, database), autocommit=True) as connection:
            connection.execute(statement)

    def create(self, template="template0"):
        name = next(self.names)
        self.admin(f"CREATE DATABASE {name} OWNER {OWNER} TEMPLATE {template}")
        return name

    def open(self, name):
        return KnowledgeBase(url=self.server.url(database=name))

    def clone(self, template):
        name = self.create(template)
        with self.open(name) as kb:
            yield kb
        self.admin(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def databases(tmp_path_factory):
    server = PrivateServer(tmp_path_factory.mktemp("server"))
    server.acquire()
    databases = Databases(server)
    databases.admin("ALTER SYSTEM SET fsync = off")
    databases.admin("SELECT pg_reload_conf()")
    yield databases
    server.release()


@pytest.fixture(scope="session")
def empty_template(databases):
    name = databases.create()
    databases.open(name).close()
    return name


@pytest.fixture(scope="session")
def crashes_template(databases, empty_template):
    name = databases.create(empty_template)
    with databases.open(name) as kb:
        kb.load_documents(SAMPLE / "crashes.jsonl")
        kb.load_events("plane_crash", SAMPLE / "crash_records.csv")
        kb.load_links("plane_crash", SAMPLE / "crash_links.csv")
        kb.annotate()
        kb.train_events("plane_crash", model="local")
    return name


@pytest.fixture
def kb(databases, empty_template):
    yield from databases.clone(empty_template)


@pytest.fixture
def db(kb):
    with closing(Database(kb.url)) as db:
        yield db


@pytest.fixture
def crashes(databases, crashes_template):
    """The sample's crashes, loaded and with the local model trained."""
    yield from databases.clone(crashes_template)


@pytest.fixture(scope="session")
def reader_setting():
    return "" if READER == "off" else READER


@pytest.fixture
def reader(monkeypatch, reader_setting):
    """Switch on the real pretrained reader."""
    monkeypatch.setenv("KBP_READER", reader_setting)


@pytest.fixture
def sample():
    return SAMPLE


@pytest.fixture
def write(tmp_path):
    """Write text, bytes, or a list of objects as JSON Lines."""

    def write(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def stories(write):
    """Write a documents file from id=text pairs."""
    return lambda file="stories.jsonl", **texts: write(file, [{"id": name, "text": t} for name, t in texts.items()])


@pytest.fixture
def cli(tmp_path):
    def run(*words, kb=None, **environment):
        if kb:
            environment["KBP_DATABASE_URL"] = kb.url
        command = [sys.executable, "-m", "kbp", *map(str, words)]
        return subprocess.run(command, cwd=tmp_path, env={**os.environ, **environment}, capture_output=True, text=True)

    return run


class Client:
    def __init__(self, site):
        address = urlsplit(site.url)
        self.host, self.cookie = address.netloc, ""
        self.welcome = self.ask(f"/?{address.query}")
        self.cookie = self.welcome.headers["Set-Cookie"].partition(";")[0]

    def ask(self, path, form=None, **headers):
        headers = {"Cookie": self.cookie, "Origin": f"http://{self.host}", **headers}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        connection = HTTPConnection(self.host)
        sent = {name: value for name, value in headers.items() if value}
        connection.request("POST" if form else "GET", path, form and urlencode(form, doseq=True), sent)
        reply = connection.getresponse()
        reply.text = reply.read().decode()
        connection.close()
        return reply

    def form(self, path, action):
        """The hidden fields of the page's first form that posts there."""
        [form, *_] = re.findall(rf'(?s)method="post" action="{action}.*?</form>', self.ask(path).text)
        return {name: html.unescape(own) for name, own in re.findall(r'"hidden" name="(\w+)" value="([^"]*)"', form)}

    def words(self, path):
        """The page's own text, without its tags."""
        main = re.search(r"(?s)<main>.*</main>", self.ask(path).text)[0]
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", main)).split())

    def crawl(self, each=4):
        """A few pages of each kind, by following links."""
        pages, waiting = {}, ["/search?q=script", "/", "/search?q=a"]
        for path in waiting:
            if path not in pages and sum(p.partition("?")[0] == path.partition("?")[0] for p in pages) < each:
                pages[path] = self.ask(path)
                waiting += map(html.unescape, re.findall(r'(?:href|src)="([^"#]+)', pages[path].text))
        return pages


@pytest.fixture
def visit():
    """A visitor of the page, over plain HTTP."""
    return Client
