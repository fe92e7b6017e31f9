FROM python:3.14-slim

COPY requirements.txt /source/
RUN pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --create-home namesakes \
    && install -d -o namesakes /data

USER namesakes
WORKDIR /data
ENV NAMESAKES_HOME=/data/home NAMESAKES_CACHE=/data/downloads NUMBA_CACHE_DIR=/data/compiled
EXPOSE 8765
ENTRYPOINT ["namesakes"]
CMD ["serve", "--host", "0.0.0.0"]
