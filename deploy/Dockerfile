# From the project's root: docker build -f deploy/Dockerfile -t manors .
FROM python:3.11-slim
COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY src /source/src
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]" \
    && rm -r /source \
    && useradd --create-home manors \
    && install -d -o manors /data
USER manors
ENV MANORS_DATA_DIR=/data
VOLUME /data
EXPOSE 8750
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8750/healthz')"]
ENTRYPOINT ["manors"]
CMD ["serve", "--no-browser", "--host", "0.0.0.0"]
