# The model of each stage. Copy this file and name the copy in TIEOUT_MODEL_CONFIGS.
#
# A model whose name starts with "claude" goes to the Anthropic API, "mock" is a stand-in for
# trials, and any other goes to OPENAI_API_HOST. A stage may also have `max_input_tokens`: then
# only its most informative passages are sent.
model_configs:
  l1_document_summary:
    model: google/gemma-4-e4b
    max_tokens: 8192
    temperature: 0.2
  l2_topic_diff_summary:
    model: google/gemma-4-e4b
    max_tokens: 2048
    temperature: 0.3
  l2_filing_synthesis:
    model: google/gemma-4-e4b
    max_tokens: 4096
    temperature: 0.3
  l3_company_main_content:
    model: google/gemma-4-e4b
    max_tokens: 4096
    temperature: 0.5
  l4_company_intro_content:
    model: google/gemma-4-e4b
    max_tokens: 1024
    temperature: 0.7
  answer:
    model: google/gemma-4-e4b
    max_tokens: 2048
    temperature: 0.2
  # `tieout check --model` puts its own in place of this model.
  check:
    model: google/gemma-4-e4b
    max_tokens: 512
    temperature: 0
  # The advisory service puts LLM_MODEL_ID in place of this model.
  advisory_note:
    model: google/gemma-4-e4b
    max_tokens: 1024
    temperature: 0.3

# Where a prompt goes that is too long for the local host.
overflow:
  model: claude-sonnet-5-6
  safety_margin: 1.15
  chars_per_token: 3.0
  daily_token_budget: 2000000
