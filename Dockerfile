FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 FEWEST_DATA_DIR=/data
RUN useradd --system --uid 10001 fewest && install -d -o fewest -m 700 /data

WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY fewest_compat fewest_compat
COPY solvers solvers
COPY games games
COPY frontend frontend
COPY config config
RUN pip install --no-cache-dir --constraint constraints.txt .

USER fewest
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["fewest", "serve", "--host", "0.0.0.0"]
