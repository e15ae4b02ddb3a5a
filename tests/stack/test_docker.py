"""What can be checked of the Docker files without a Docker engine."""

import json
import os
import re
import shutil
import subprocess
import venv

import httpx
import yaml

from stack.site import CHECKOUT, Web, environment
from tests.stack.proxies import ORIGIN
from tests.stack.support import SECRET, program

DOCKERFILE = (CHECKOUT / "Dockerfile").read_text()


def instructions(word):
    return re.findall(rf"^{word} (.*)", DOCKERFILE, re.MULTILINE)


def compose_config(folder, *flags, **variables):
    shutil.copy(CHECKOUT / "docker-compose.yml", folder)  # Away from any real .env.
    (folder / ".env").write_text("FEWEST_OIDC_SCHOOL_NAME=Hill School\n")
    return subprocess.run(
        [program("docker-compose"), *flags, "config"],
        cwd=folder,
        env={"PATH": os.environ["PATH"], **variables},
        capture_output=True,
        text=True,
    )


def test_the_compose_file_has_four_checked_services_and_no_default_secret(tmp_path):
    secrets = {"POSTGRES_PASSWORD": "hush", "FEWEST_SECRET_KEY": SECRET}
    done = compose_config(tmp_path, **secrets)
    assert done.returncode == 0, done.stderr
    services = yaml.safe_load(done.stdout)["services"]
    services = {name: service for name, service in services.items() if "profiles" not in service}
    assert set(services) == {"web", "worker", "postgres", "redis"}
    assert all("healthcheck" in service for service in services.values())
    assert [name for name, service in services.items() if "ports" in service] == ["web"]
    assert services["web"]["environment"]["FEWEST_OIDC_SCHOOL_NAME"] == "Hill School"
    assert services["postgres"]["volumes"]
    for name in secrets:
        refused = compose_config(tmp_path, **{**secrets, name: ""})
        assert refused.returncode != 0
        assert "set it in .env" in refused.stderr


def test_the_https_profile_adds_caddy_and_needs_only_the_public_url(tmp_path):
    secrets = {"POSTGRES_PASSWORD": "hush", "FEWEST_SECRET_KEY": SECRET}
    done = compose_config(tmp_path, "--profile", "https", FEWEST_PUBLIC_URL=ORIGIN, **secrets)
    assert done.returncode == 0, done.stderr
    services = yaml.safe_load(done.stdout)["services"]
    caddy = services["caddy"]
    assert caddy["profiles"] == ["https"]
    assert caddy["environment"] == {"FEWEST_PUBLIC_URL": ORIGIN}
    assert services["web"]["environment"]["FEWEST_PUBLIC_URL"] == ORIGIN
    assert {port["published"] for port in caddy["ports"]} == {80, 443}
    assert f"{tmp_path}/Caddyfile:/etc/caddy/Caddyfile:ro" in caddy["volumes"]


def test_compose_passes_on_every_setting_that_suits_a_container():
    manual = (CHECKOUT / "docs" / "hosting.md").read_text()
    settings = set(re.findall(r"^\| `([A-Z_]+)`", manual, re.MULTILINE))
    compose = yaml.safe_load((CHECKOUT / "docker-compose.yml").read_text())
    passed_on = set(compose["services"]["web"]["environment"])
    assert settings - passed_on == {"FEWEST_DATA_DIR", "FEWEST_DEBUG", "FEWEST_COPIES"}


def test_the_images_commands_install_and_start_the_site(on_postgres, tmp_path):
    assert instructions("USER") == ["fewest"]
    source, python = tmp_path / "src", tmp_path / "python"
    source.mkdir()
    for *names, target in map(str.split, instructions("COPY")):
        for name in names:
            copy = shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy
            copy(CHECKOUT / name, source / target)
    venv.create(python, with_pip=True)
    (install,) = (line.split() for line in instructions("RUN") if line.startswith("pip "))
    subprocess.run(
        [python / "bin" / "pip", *install[1:], "--quiet", "--no-compile"],
        cwd=source,
        env=environment({"PYTHONPATH": ""}),
        check=True,
    )
    shutil.rmtree(source)
    command, verb, *flags = json.loads(instructions("CMD")[0])
    assert verb == "serve"
    web = Web({**on_postgres, "PYTHONPATH": ""}, *flags)
    web.program = (str(python / "bin" / command),)
    with web, httpx.Client(base_url=web.url, follow_redirects=True, timeout=60) as client:
        assert client.get("/healthz").status_code == 200
        for page in ("/", "/admin/login/"):
            assets = re.findall(r'"(/static/[^"#]+)', client.get(page).text)
            assert assets
            assert [url for url in assets if client.get(url).status_code != 200] == []
