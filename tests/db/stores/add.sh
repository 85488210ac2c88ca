#!/usr/bin/env bash
# Adds a small store of today's format. Run it for each release, and keep the earlier ones.
set -euo pipefail
unset "${!TIEOUT_@}" "${!OPENAI_@}" "${!ANTHROPIC_@}" "${!LLM_@}"
home=$(mktemp -d)
chmod 755 "$home"
trap 'rm -rf "$home"' EXIT

TIEOUT_HOME=$home tieout demo --no-serve >/dev/null
export TIEOUT_HOME=$home/demo
tieout ask XMPLA "What are the tariffs costing?" >/dev/null
tieout worker --until-idle --type embed_filing
# Vectors do not compress, and a few show the format.
tieout db psql --command "DELETE FROM embeddings WHERE get_byte(digest, 0) >= 16"
tieout db backup "$(dirname "$0")/$(tieout --version | cut -d' ' -f2).backup"
