"""The fields of requests and replies, paging, and the check of every reply."""
