# Untested: see docs/guides/running-a-server.md.
FROM python:3.12-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY src src
RUN python -m venv /opt/limbica \
    && /opt/limbica/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.12-slim
COPY --from=build /opt/limbica /opt/limbica
RUN useradd --system --uid 8737 --create-home --home-dir /data limbica
USER limbica
# The volume keeps the SQLite store, the generated secret key and the downloaded model.
ENV PATH=/opt/limbica/bin:$PATH LIMBICA_HOME=/data/store HF_HOME=/data/models
VOLUME /data
EXPOSE 8737
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8737/healthz')"]
ENTRYPOINT ["limbica"]
CMD ["serve", "--host", "0.0.0.0"]
