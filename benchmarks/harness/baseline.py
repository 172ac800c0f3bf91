"""The yardstick: bare Flask doing one Redis GET."""

import os

import redis
from flask import Flask

app = Flask(__name__)
client = redis.Redis.from_url(os.environ["SCORPION_REDIS_URL"])


@app.get("/games/<key>")
def get(key: str) -> bytes:
    return client.get(key)
