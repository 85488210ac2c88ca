FROM python:3.11-slim-trixie AS base

FROM base AS build
COPY --from=ghcr.io/astral-sh/uv:0.13.9 /uv /usr/local/bin/uv
ENV UV_PROJECT_ENVIRONMENT=/opt/tieout UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The dependencies have a layer of their own, which a change to the source does not rebuild.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --all-extras --no-install-project
COPY README.md LICENSE ./
COPY src src
RUN uv sync --locked --no-dev --all-extras --no-editable

FROM base
ENV PATH=/opt/tieout/bin:$PATH PYTHONUNBUFFERED=1 \
    TIEOUT_HOME=/var/lib/tieout TIEOUT_CACHE=/var/cache/tieout
RUN useradd --uid 10001 --user-group --home-dir "$TIEOUT_HOME" tieout \
    && install --directory --owner tieout --group tieout "$TIEOUT_HOME" "$TIEOUT_CACHE"
COPY --from=build /opt/tieout /opt/tieout
# A number, since Kubernetes cannot tell that a name is not root.
USER 10001
WORKDIR /var/lib/tieout
EXPOSE 8000 9100
ENTRYPOINT ["tieout"]
CMD ["--help"]
