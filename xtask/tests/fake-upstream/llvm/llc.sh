#!/bin/sh
cat >/dev/null
printf 'body: |\n    FAKE tags("my.tag" !1)\n...\n'
