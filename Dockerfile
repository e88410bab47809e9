FROM python:3.13-slim-bookworm

# For names in other scripts, and emoji, on the index card.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/*

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --system --uid 10001 muster \
    && install -d -o muster -m 700 /data

USER muster
ENV MUSTER_DATABASE=/data/muster.db
VOLUME /data
WORKDIR /data
ENTRYPOINT ["muster"]
CMD ["run"]
