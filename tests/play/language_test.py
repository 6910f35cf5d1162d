"""Spanish."""

import shutil

import pytest

from stage import NAVAL, Stage


@pytest.mark.parametrize("options, environment, spanish", [
    ([], {"LANG": "es_CL.UTF-8"}, True),  # whether or not that locale is generated
    ([], {"LANG": "C", "LANGUAGE": "es"}, True),
    ([], {"LC_MESSAGES": "es_MX.UTF-8"}, True),
    (["--lang", "es"], {"LANG": "C"}, True),
    (["--lang", "en"], {"LANG": "es_ES.UTF-8"}, False),
    ([], {"LANG": "pt_BR.UTF-8"}, False),
    ([], {"LANG": "est_EE.UTF-8"}, False),
    ([], {"LANG": "es"}, True),
    ([], {"LANG": "es_ES@euro"}, True),
    ([], {"LANG": "C.UTF-8", "LANGUAGE": "es"}, True),
    ([], {"LANG": "es_CL.UTF-8", "LANGUAGE": ""}, True),
    ([], {"LANG": "es_CL.UTF-8", "LANGUAGE": "en"}, False),
    ([], {"LANGUAGE": "ca:es_ES:en"}, True),
    ([], {"LANGUAGE": "en_GB:es"}, False),
    ([], {"LANG": "es_CL.UTF-8", "LC_ALL": "C"}, False),
    ([], {"LANG": "es_CL.UTF-8", "LC_MESSAGES": "POSIX"}, False),
    ([], {"LC_MESSAGES": "C", "LC_ALL": "es_CL.UTF-8"}, True),
    ([], {}, False),
    (["--lang", "es"], {}, True),
    (["--lang", "es"], {"LC_ALL": "C.UTF-8"}, True),
    (["--lang", "es"], {"LC_CTYPE": "UTF-8"}, True),  # as a Mac's ssh sends it
    ([], {"LANG": "es_MX.UTF-8", "LC_CTYPE": "UTF-8"}, True),
])
def test_the_language_follows_the_locale_or_the_option(
        stage: Stage, options: list[str], environment: dict[str, str], spanish: bool) -> None:
    settings = [f"{name}={value}" for name, value in environment.items()]
    done = stage.run("env", "-u", "LANG", *settings, NAVAL, *options, "--plain")
    assert ("¿Qué juego?" if spanish else "Which game?") in done.stdout


def test_a_copy_of_the_program_speaks_spanish_with_no_file_beside_it(stage: Stage) -> None:
    alone = shutil.copy(NAVAL, stage.root)
    assert stage.run(alone, "--lang", "es", "--help").stdout.startswith("Uso: naval")


def test_two_players_use_two_languages_and_only_messages_are_translated(stage: Stage) -> None:
    port = stage.server().port
    ana, bruno = stage.client(port, "ana", LANG="es_AR.UTF-8"), stage.client(port, "bruno")
    assert ana.refused("retar nadie clásico", "no_such_player") == "Aquí nadie se llama así."
    assert bruno.refused("retar nadie clásico", "no_such_player") == "Nobody here has that name."
    ana.ok("retar bruno clásico")
    bruno.ok("accept")
    assert ana.expect("start")["game"] == "classic"
    assert ana.query("board")["phase"] == "placing"


def test_navald_tells_a_host_in_their_language_why_it_cannot_start(stage: Stage) -> None:
    port = str(stage.server().port)
    done = stage.run(NAVAL, "host", "--listen", "127.0.0.1", "--port", port, "--lang", "es")
    assert f"el puerto {port} está en uso" in done.stderr
