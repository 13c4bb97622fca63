FROM python:3.11-slim
COPY . /source
RUN pip install --no-cache-dir -c /source/requirements.txt /source \
    && useradd --create-home table \
    && install -d -o table /data
USER table
ENV CHROME_TABLE_DATA_DIR=/data
CMD ["chrome-table", "up", "--host", "0.0.0.0"]
