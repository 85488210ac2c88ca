"""The files and programs of one embedded PostgreSQL."""

import hashlib
import os
import pwd
import stat
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from tieout.errors import ConfigError

USER = "tieout"


@dataclass(frozen=True)
class Cluster:
    folder: Path
    programs: Path

    @property
    def data(self) -> Path:
        return self.folder / "data"

    @property
    def log(self) -> Path:
        return self.folder / "server.log"

    @property
    def users_lock(self) -> Path:
        """Each process that uses the server holds this, shared."""
        return self.folder / "users.lock"

    @property
    def keeper_lock(self) -> Path:
        return self.folder / "keeper.lock"

    @property
    def pin(self) -> Path:
        """Exists while the user wants the server to outlive the commands that use it."""
        return self.folder / "keep-running"

    @property
    def socket_folder(self) -> Path:
        beside_data = self.folder / "socket"
        longest = 107 if sys.platform == "linux" else 103  # bytes in a socket's path
        if len(os.fsencode(beside_data / ".s.PGSQL.5432")) <= longest:
            return beside_data
        return Path("/tmp") / f"tieout-{hashlib.sha256(bytes(self.folder)).hexdigest()[:16]}"

    @property
    def url(self) -> str:
        return f"postgresql://{USER}@/postgres?host={quote(str(self.socket_folder))}"

    def spawn(self, program: str, *arguments: str | Path) -> subprocess.Popen[bytes]:
        """Start one of PostgreSQL's programs as the cluster's owner, logging what it prints."""
        owner = _owner()
        with self.log.open("ab") as log:
            return subprocess.Popen(
                [self.programs / program, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd="/",
                env={"PATH": os.defpath, "LC_ALL": "C"},
                user=owner.pw_uid if owner else None,
                group=owner.pw_gid if owner else None,
                extra_groups=[] if owner else None,
            )

    def make_private_folder(self, folder: Path) -> None:
        """The socket takes no password, so only the cluster's owner may reach it."""
        folder.mkdir(mode=0o700, exist_ok=True)
        owner, found = _owner(), folder.lstat()
        allowed = {os.geteuid(), owner.pw_uid} if owner else {os.geteuid()}
        if found.st_uid not in allowed or not stat.S_ISDIR(found.st_mode):
            raise ConfigError(f"{folder} belongs to another user. Remove it and try again.")
        folder.chmod(0o700)
        if owner:
            os.chown(folder, owner.pw_uid, owner.pw_gid)

    def check_reachable(self) -> None:
        if _owner() is None:
            return
        for folder, setting in ((self.folder, "TIEOUT_HOME"), (self.programs, "TIEOUT_CACHE")):
            for parent in (folder, *folder.parents):
                if not parent.stat().st_mode & stat.S_IXOTH:
                    raise ConfigError(
                        f"PostgreSQL refuses to run as root, and no other user can enter {parent}. "
                        f"Run `chmod o+x {parent}`, or set {setting} to a folder outside it."
                    )


def _owner() -> pwd.struct_passwd | None:
    """Who runs the server in place of root, which PostgreSQL refuses."""
    return pwd.getpwnam("nobody") if os.geteuid() == 0 else None
