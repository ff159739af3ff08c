import io
import tarfile
from pathlib import Path


def publish(path, files):
    """Write an archive like GitHub's, with all the files in one folder."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(path, "w:gz", compresslevel=1) as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(f"repository/{name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
