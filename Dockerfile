FROM python:3.11-slim-bookworm AS build
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev
WORKDIR /source
COPY constraints.txt pyproject.toml setup.py MANIFEST.in README.md LICENSE ./
COPY service service
RUN python -m venv /opt/scorpion \
    && /opt/scorpion/bin/pip install --no-cache-dir --constraint constraints.txt setuptools Cython \
    && /opt/scorpion/bin/pip install --no-cache-dir --constraint constraints.txt --no-build-isolation . \
    && /opt/scorpion/bin/python -c "import scorpion.solver._compiled"

FROM python:3.11-slim-bookworm
# redis-server is the embedded Redis, for a container that is given no SCORPION_REDIS_URL.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends redis-server \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home scorpion \
    && install --directory --owner scorpion /data
COPY --from=build /opt/scorpion /opt/scorpion
ENV PATH=/opt/scorpion/bin:$PATH SCORPION_HOST=0.0.0.0 SCORPION_DATA_DIR=/data
USER 10001
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as h, os; from scorpion.runtime.settings import load_settings; c = h.HTTPConnection('127.0.0.1', load_settings().port); c.request('GET', os.environ.get('SCRIPT_NAME', '').rstrip('/') + '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["scorpion", "serve"]
