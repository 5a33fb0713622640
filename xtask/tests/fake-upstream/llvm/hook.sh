#!/bin/sh
eval "$FAKE_HOOK"
