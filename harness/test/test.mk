# make test, library-test and sanitize. Any rule file may add programs to TESTS, and what they need to
# TEST_NEEDS, as recursive variables: neither is expanded until all the rule files have been read.
.PHONY: test library-test sanitize
ONLY =
# 1 lets the library's tests take all of the memory, and run the card out of it.
FILL_MEMORY =
# Each program on a card has a CUDA context of its own, and up to a gigabyte with its arrays.
TEST_JOBS = $(shell awk 'BEGIN { fit = int($(or $(GPU_GIGABYTES),1e6) / 2); print (fit < 1 ? 1 : fit < $(JOBS) ? fit : $(JOBS)) }')

TESTS += $(wildcard harness/test/*.test.sh) $(call library-tests,host)
TEST_NEEDS += host-library-tests

ifdef GPU_READY
TESTS += $(call library-tests,gpu)
TEST_NEEDS += gpu-library-tests
else
TESTS += $(patsubst %,skip:%:needs_a_GPU,$(call library-tests,gpu))
endif

RUN_TESTS = BUILD=$(BUILD) FILL_MEMORY=$(filter 1,$(FILL_MEMORY)) GPU_READY=$(GPU_READY) NVCC='$(NVCC)' CC='$(CC)' CXX='$(CXX)' \
    LIBRARY_LIBS='$(LIBRARY_LIBS)' \
    harness/test/run.sh
CHOSEN_TESTS = $(foreach test,$(TESTS),$(if $(strip $(foreach word,$(or $(ONLY),/),\
    $(findstring $(word),$(test)))),$(test)))

# If ONLY= picks none but the library's programs, nothing else is built.
is-library-test = $(or $(filter skip:%,$1),$(findstring /lib/test/,$1))
LONE_TESTS = $(if $(and $(ONLY),$(filter test,$(MAKECMDGOALS))),$(if $(strip $(foreach test,$(CHOSEN_TESTS),\
    $(if $(call is-library-test,$(test)),,$(test)))),,$(filter $(BUILD)/%,$(CHOSEN_TESTS))))
LONE_NEEDS = $(sort $(patsubst $(BUILD)/%/lib/test/,%-library-tests,$(dir $(LONE_TESTS))))

test: $$(or $$(LONE_NEEDS),$$(TEST_NEEDS)) ## Run every test that this machine can; ONLY= picks programs by name
	@$(if $(GPU_READY),,echo 'No GPU tests: $(NO_GPU_REASON).')
	@$(if $(strip $(CHOSEN_TESTS)),,$(error ONLY=$(ONLY) is in the name of no test program))
	@$(RUN_TESTS) $(BUILD)/test-logs $(TEST_JOBS) $(CHOSEN_TESTS)

NATIVE = $(if $(GPU_READY),gpu,host)
library-test: $(NATIVE)-library-tests ## Run only the library's tests, on the card or else on the host
	@$(if $(GPU_READY),,echo 'No GPU tests: $(NO_GPU_REASON).')
	@$(RUN_TESTS) $(BUILD)/test-logs $(TEST_JOBS) $(call library-tests,$(NATIVE)) \
	    harness/test/shared_card.test.sh harness/test/busy_card_alone.test.sh

# Some tests make CUDA calls fail on purpose, so failed calls are not counted as findings; and some
# never start CUDA.
SANITIZER = $(dir $(NVCC))compute-sanitizer --error-exitcode 1 --report-api-errors no \
    --require-cuda-init no --tool
sanitized-tests = $(filter-out %alone,$(call library-tests,$1))
# This one launches no kernel, and forks so quickly that compute-sanitizer can crash in following it.
NOT_FOR_THE_CARDS_TOOLS = %/host_threads
$(call library,sanitized,NVCC= CFLAGS='-O1 -g -fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all')

sanitize: sanitized-library-tests $(if $(GPU_READY),gpu-library-tests) ## Run the library's tests under the sanitizers, on the host and the GPU
	@echo 'AddressSanitizer and UndefinedBehaviorSanitizer, on the host:'
	@TEST_MAX_N=2000000 $(RUN_TESTS) $(BUILD)/sanitize-logs/host $(TEST_JOBS) $(call sanitized-tests,sanitized)
ifdef GPU_READY
	@status=0; for tool in memcheck initcheck synccheck racecheck; do \
	    echo "compute-sanitizer's $$tool:"; \
	    TEST_MAX_N=100000 TEST_SANITIZER=$$tool UNDER="$(SANITIZER) $$tool" $(RUN_TESTS) $(BUILD)/sanitize-logs/$$tool \
	        $(TEST_JOBS) $(filter-out $(NOT_FOR_THE_CARDS_TOOLS),$(call sanitized-tests,gpu)) || status=1; \
	done; exit $$status
else
	@echo 'Skipped compute-sanitizer: $(NO_GPU_REASON).'
endif
