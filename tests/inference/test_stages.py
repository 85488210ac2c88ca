import pytest

from tieout.errors import ConfigError
from tieout.inference import prompts, stages


def loaded(tmp_path, text, encoding="utf-8"):
    file = tmp_path / "stages.yaml"
    file.write_text(text, encoding=encoding)
    return stages.load(file)


@pytest.mark.parametrize(
    ("name", "max_tokens", "temperature"),
    [
        ("l1_document_summary", 8192, 0.2),
        ("l2_topic_diff_summary", 2048, 0.3),
        ("l3_company_main_content", 4096, 0.5),
        ("l4_company_intro_content", 1024, 0.7),
    ],
)
def test_packaged_stages(name, max_tokens, temperature):
    expected = stages.StageConfig(
        model="google/gemma-4-e4b", max_tokens=max_tokens, temperature=temperature
    )
    assert stages.load()[name] == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_one_edit_retiers_one_stage(tmp_path, encoding):
    text = "model_configs:\r\n  l1_document_summary:\r\n    model: claude-haiku-5-5 # café\r\n"
    found = loaded(tmp_path, text, encoding)

    assert found["l1_document_summary"].model == "claude-haiku-5-5"
    assert found["l1_document_summary"].max_tokens == 8192
    assert found["l3_company_main_content"].model == "google/gemma-4-e4b"
    assert found.overflow == stages.load().overflow


def test_a_stage_left_out_takes_the_model_of_its_kin(tmp_path):
    found = loaded(tmp_path, "model_configs: {l2_topic_diff_summary: {model: qwen3}}")

    assert found["l2_filing_synthesis"].model == "qwen3"


def test_stages_can_share_values_through_anchors(tmp_path):
    text = """model_configs:
      l1_document_summary: &small {model: qwen3, max_input_tokens: 900}
      l4_company_intro_content: {<<: *small, temperature: 0}"""

    assert loaded(tmp_path, text)["l4_company_intro_content"] == stages.StageConfig(
        model="qwen3", max_tokens=1024, temperature=0, max_input_tokens=900
    )


def test_a_file_may_change_only_the_overflow(tmp_path):
    assert loaded(tmp_path, "overflow: {daily_token_budget: 0}").overflow.daily_token_budget == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("overflow: {daily_token_budget: yes}", "overflow.daily_token_budget: it takes a number"),
        ("model_configs: {answer: {max_tokens: many}}", "model_configs.answer.max_tokens"),
        ("model_configs: {answer: {max_tokens: 0}}", "model_configs.answer.max_tokens"),
        ("model_configs: {answer: {max_tokens: yes}}", "model_configs.answer.max_tokens"),
        ("model_configs: {answer: {temperature: 7}}", "model_configs.answer.temperature"),
        ("model_configs: {answer: {model: }}", "model_configs.answer.model"),
        ("model_configs: {answer: {temprature: 1}}", "temprature. Did you mean temperature?"),
        ("model_configs: {l1_summary: {}}", "l1_summary. Did you mean l1_document_summary?"),
        ("model_configs: {answer: qwen3}", "model_configs.answer: it must hold keys"),
        ("model_configs: {answer: {model: a, model: b}}", "model: it is given twice"),
        ("model_config: {}", "Did you mean model_configs?"),
        ("overflow: {model: gpt-5}", "overflow.model: it must be an Anthropic model"),
        ("overflow: {safety_margin: 0.5}", "overflow.safety_margin"),
        ("", "the top level"),
        ("model_configs:\n\tanswer: {}", "not valid YAML.*line 2"),
    ],
)
def test_a_mistake_is_reported_with_its_key(tmp_path, text, message):
    with pytest.raises(ConfigError, match=message) as raised:
        loaded(tmp_path, text)
    assert "stages.yaml" in str(raised.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ConfigError, match=r"absent\.yaml: No such file"):
        stages.load(tmp_path / "absent.yaml")


def test_a_users_prompt_replaces_only_its_namesake(tmp_path):
    (tmp_path / "repair.md").write_bytes("\ufeffMend them.\r\nAll.\r\n".encode())

    own = prompts.load(tmp_path)

    assert own.text("repair") == "Mend them.\nAll."
    assert own.text("merge") == prompts.load().text("merge")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("repairs.md", b"Mend them.", "replaces no prompt"),
        ("repair.md", b" \n", "is empty"),
        ("repair.md", "Mend them.".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_prompt_that_would_be_misread_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)

    with pytest.raises(ConfigError, match=message):
        prompts.load(tmp_path)
