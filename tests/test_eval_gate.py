"""The accuracy gate: the installed command, on the built-in suite."""

MIN_RECALL = "38%"
MAX_FALSE_ALARMS = "1%"


def test_the_rules_hold_their_score_on_the_built_in_suite(command):
    gates = [
        "--min-recall",
        MIN_RECALL,
        "--max-false-alarms",
        MAX_FALSE_ALARMS,
        "--max-blocked",
        "3%",
        "--max-harmed",
        "0",
    ]
    run = command("eval", "--mistakes", *gates)
    assert run.returncode == 0, run.stderr + run.stdout
    assert "(built-in suite)" in run.stdout
