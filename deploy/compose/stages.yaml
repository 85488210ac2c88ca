# The model of each stage, for when `.env` has an OPENAI_API_HOST. This one suits a GPU host.
model_configs:
  l1_document_summary: &stage
    model: qwen3-coder:30b
  l2_topic_diff_summary: *stage
  l3_company_main_content: *stage
  l4_company_intro_content: *stage
