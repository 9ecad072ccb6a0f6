# What a newcomer's machine is likely to have, for the docker, podman and apptainer runtimes.
# newb itself stays outside, and mounts the docs and the package's programs when a test runs.
FROM docker.io/library/debian:stable-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        ca-certificates curl git jq less make procps python3 python3-venv unzip xz-utils \
    && rm -rf /var/lib/apt/lists/*
