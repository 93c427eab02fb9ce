#!/usr/bin/env bash
# The library's tests beside a kernel that waits for each call's result. One program runs at a time:
# processes take turns on a card, and that kernel uses up every turn that it gets.
TEST_JOBS=1 exec harness/test/shared_card.test.sh TEST_CARD=busy
