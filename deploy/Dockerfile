# From the root of the checkout: docker build -f deploy/Dockerfile -t yooloo .

FROM python:3.13-slim AS build
RUN python -m venv /opt/yooloo
COPY requirements/site.txt /source/requirements/
RUN /opt/yooloo/bin/pip install --no-cache-dir --no-deps -r /source/requirements/site.txt
COPY . /source
RUN /opt/yooloo/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.13-slim
RUN useradd --uid 1000 yooloo && install -d -o yooloo -m 700 /data
COPY --from=build /opt/yooloo /opt/yooloo
ENV PATH=/opt/yooloo/bin:$PATH YOOLOO_DATA_DIR=/data
USER yooloo
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["yooloo", "serve", "--host", "0.0.0.0"]
