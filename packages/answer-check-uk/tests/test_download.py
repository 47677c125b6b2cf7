import hashlib
import io
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from answer_check_uk import DownloadError, UkResolver, _archive, _download, download_index

ARCHIVE = "index-uk-2026-09-28.tar.gz"


class Mirror(SimpleHTTPRequestHandler):
    """Serves a folder. The first segment of the path says how the archive is sent."""

    def do_GET(self):
        _, manner, name = self.path.split("/")
        self.path = f"/{name}"
        if manner == "whole" or name != ARCHIVE:
            super().do_GET()
            return
        body = Path(self.directory, name).read_bytes()
        half = body[: len(body) // 2]
        status, headers, sent = {
            "moved": (302, {"Location": f"/whole/{name}"}, b""),
            "unsized": (200, {}, body),
            "encoded": (200, {"Content-Encoding": "gzip", "Content-Length": len(body)}, body),
            "cut": (200, {"Content-Length": len(body)}, half),
            "cut-unsized": (200, {}, half),
            "cut-chunked": (200, {"Transfer-Encoding": "chunked"}, b"fffff\r\n" + half),
        }[manner]
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(sent)

    def log_message(self, *args):
        pass


def publish(folder, body):
    (folder / ARCHIVE).write_bytes(body)
    digest = hashlib.sha256(body).hexdigest()
    lines = [f"{'0' * 64}  concepts-uk-2026-09-28.tar.gz", f"{digest}  {ARCHIVE}"]
    (folder / "SHA256SUMS").write_text("\n".join(lines) + "\n")


def packed(index, extra=None, prefix=""):
    body = io.BytesIO()
    with tarfile.open(fileobj=body, mode="w:gz") as tar:
        for file in sorted(index.iterdir()):
            tar.add(file, prefix + file.name)
        if extra is not None:
            tar.addfile(extra)
    return body.getvalue()


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def index(write_index, tmp_path):
    return write_index(tmp_path / "built")


@pytest.fixture
def release(index, tmp_path):
    folder = tmp_path / "release"
    folder.mkdir()
    publish(folder, packed(index))
    return folder


@pytest.fixture
def url(release, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(Mirror, directory=release)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def older(write_index, tmp_path):
    return write_index(tmp_path / "home" / "index", snapshot="2025-01-31")


@pytest.fixture
def refused(older, url, tmp_path):
    """Checks that a download fails for the given cause, and changes no file anywhere."""

    def attempt(cause, mirror=f"{url}/whole"):
        before = contents(tmp_path)
        with pytest.raises(DownloadError, match=cause):
            download_index(older, mirror=mirror)
        assert contents(tmp_path) == before

    return attempt


@pytest.mark.parametrize("manner", ["whole", "whole/", "moved", "unsized", "encoded"])
def test_a_download_installs_an_index_that_answers(url, release, tmp_path, manner):
    folder, seen = tmp_path / "new" / "index", []
    snapshot = download_index(folder, mirror=f"{url}/{manner}", progress=lambda *a: seen.append(a))
    assert snapshot == "2026-09-28"
    assert UkResolver(folder).resolve("Equality Act 2010").coordinates == ["uk/ukpga/2010/15"]
    assert len(list(folder.iterdir())) == 24
    size = (release / ARCHIVE).stat().st_size
    assert seen[-1] == (size, None if manner == "unsized" else size)


@pytest.mark.parametrize("name", [str, Path, Path.as_uri])
def test_a_folder_is_a_mirror(release, tmp_path, name):
    assert download_index(tmp_path / "index", mirror=name(release)) == "2026-09-28"


def test_a_mirror_made_with_other_tools_is_read(release, index, tmp_path):
    publish(release, packed(index, prefix="./"))
    digest = hashlib.sha256((release / ARCHIVE).read_bytes()).hexdigest().upper()
    sums = f"\ufeff{digest} *{ARCHIVE}\r\n{'0' * 64} *index-uk-2025-01-31.tar.gz\r\n"
    (release / "SHA256SUMS").write_bytes(sums.encode())
    assert download_index(tmp_path / "index", mirror=release) == "2026-09-28"


def test_an_older_index_is_replaced_and_the_users_files_stay(release, older):
    (older / "notes.txt").write_text("mine")
    download_index(older, mirror=release)
    assert UkResolver(older).index_snapshot == "2026-09-28"
    assert (older / "notes.txt").read_text() == "mine"


def test_a_damaged_index_is_mended(release, older):
    (older / "index-manifest.json").unlink()
    download_index(older, mirror=release)
    assert UkResolver(older).index_snapshot == "2026-09-28"


def test_a_bad_hash(release, refused):
    (release / "SHA256SUMS").write_text(f"{'a' * 64}  {ARCHIVE}\n")
    refused("does not match SHA256SUMS")


@pytest.mark.parametrize(
    ("manner", "cause"),
    [("cut", "was cut"), ("cut-chunked", "was cut"), ("cut-unsized", "does not match")],
)
def test_a_cut_connection(url, refused, manner, cause):
    refused(cause, f"{url}/{manner}")


@pytest.mark.parametrize("name", ["../../../out", "a/../../out"])
def test_a_path_that_escapes_the_folder(release, index, refused, name):
    publish(release, packed(index, tarfile.TarInfo(name)))
    refused("is unsafe.*outside the destination")


@pytest.mark.parametrize("name", ["{tmp}/out", "..\\out", "C:out", "NOTICE"])
def test_only_the_index_is_unpacked(release, index, tmp_path, name):
    publish(release, packed(index, tarfile.TarInfo(name.format(tmp=tmp_path))))
    before = contents(tmp_path)
    download_index(tmp_path / "new", mirror=release)
    written = {path.name for path in contents(tmp_path).keys() - before.keys()}
    assert written == {"new", *_archive.INDEX_NAMES}


@pytest.mark.parametrize("kind", [tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.FIFOTYPE])
def test_a_link_or_device(release, index, refused, kind):
    member = tarfile.TarInfo("aliases.json")
    member.type, member.linkname = kind, "../out"
    publish(release, packed(index, member))
    refused("is unsafe")


def test_an_index_that_does_not_load(release, index, refused):
    (index / "titles.tbl").write_text("damaged")
    publish(release, packed(index))
    refused("does not load: hash mismatch")


@pytest.mark.parametrize("spoil", [lambda body: b"<html>", lambda body: body[: len(body) // 2]])
def test_a_broken_archive_with_the_right_hash(release, index, refused, spoil):
    publish(release, spoil(packed(index)))
    refused("not a readable archive")


@pytest.mark.parametrize("name", [ARCHIVE, "SHA256SUMS"])
def test_a_file_that_the_mirror_lacks(release, refused, name):
    (release / name).unlink()
    refused(f"{name}: HTTP status 404")
    refused(f"Cannot fetch .*{name}", release)


@pytest.mark.parametrize("sums", ["<html>Sign in</html>", f"{'a' * 64}  index-uk-/../x.tar.gz"])
def test_sums_that_list_no_index(release, refused, sums):
    (release / "SHA256SUMS").write_text(sums)
    refused("lists no index")


def test_a_mirror_of_the_wrong_kind(url, release, refused):
    refused("not a folder", release / ARCHIVE)
    refused("http or https", url.replace("http", "ftp"))
    refused("cannot hold a password", url.replace("//", "//me:secret@"))


def test_sizes_are_bounded(refused, monkeypatch):
    monkeypatch.setattr(_archive, "_MOST_UNPACKED_BYTES", 1000)
    refused("unpacks to more than 1,000")
    monkeypatch.setattr(_download, "_MOST_ARCHIVE_BYTES", 1000)
    refused("larger than 1,000")


def test_a_failure_half_way_through_the_swap_is_undone(refused, monkeypatch):
    replace = Path.replace

    def fail_on_one(source, destination):
        if source.parts[-2:] == ("new", "titles.tbl"):
            raise PermissionError("in use")
        return replace(source, destination)

    monkeypatch.setattr(Path, "replace", fail_on_one)
    refused("Cannot write the index.*in use")


def test_a_failed_first_download_leaves_no_folder(url, tmp_path):
    with pytest.raises(DownloadError):
        download_index(tmp_path / "index", mirror=f"{url}/cut")
    assert not (tmp_path / "index").exists()


@pytest.mark.parametrize(("name", "cause"), [(".", "holds other files"), (ARCHIVE, "is a file")])
def test_a_target_that_is_something_else_is_left_alone(release, name, cause):
    before = contents(release)
    with pytest.raises(DownloadError, match=cause):
        download_index(release / name, mirror=release)
    assert contents(release) == before
