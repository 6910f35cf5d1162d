VERSION = 1.1.0

PREFIX ?= /usr/local
BUILD  ?= build
CFLAGS ?= -O2 -g
PYTEST ?= $(shell command -v pytest-3 || echo pytest)
SYSTEM ?= $(shell uname -s)

BIN   = $(DESTDIR)$(PREFIX)/bin
SHARE = $(DESTDIR)$(PREFIX)/share
LIB   = $(DESTDIR)$(PREFIX)/lib

# `deps` installs what the goals beside it need, and alone what `test` needs.
BUILD_PACKAGES = gcc libc6-dev pkg-config gettext libevent-dev libssl-dev libreadline-dev \
	libncurses-dev libjansson-dev libutf8proc-dev libsqlite3-dev libavahi-client-dev
TEST_PACKAGES  = libcmocka-dev python3-pytest python3-pytest-xdist tmux openssl sqlite3 locales \
	libfaketime iproute2
GOALS    = $(or $(filter-out deps,$(MAKECMDGOALS)),test)
for_goal = $(if $(filter $(1),$(GOALS)),$(2))
PACKAGES = $(BUILD_PACKAGES) $(call for_goal,test %-test coverage,$(TEST_PACKAGES)) \
	$(call for_goal,deb upgrade-test,dpkg-dev) $(call for_goal,upgrade-test,git) \
	$(call for_goal,coverage,gcovr) \
	$(call for_goal,picture,python3 tmux xterm xvfb imagemagick fonts-dejavu-core)
# Whatever runs a tool waits for this, even under -j.
DEPS = $(filter deps,$(MAKECMDGOALS))

ifeq ($(SYSTEM),Darwin)
# Homebrew keeps these out of the way of the system's older ones.
HOMEBREW_PREFIX ?= $(shell brew --prefix)
KEGS := $(foreach keg,readline ncurses sqlite openssl@3,$(HOMEBREW_PREFIX)/opt/$(keg)/lib/pkgconfig)
export PKG_CONFIG_PATH := $(subst $() ,:,$(strip $(PKG_CONFIG_PATH) $(KEGS)))
SYSTEM_LINK = -liconv
else
SYSTEM_CHECKS = -fstack-clash-protection
SYSTEM_LINK   = -pie -Wl,-z,relro,-z,now,--as-needed
endif

# Discovery is built in where avahi-client is found. AVAHI=no leaves it out.
AVAHI ?= $(shell pkg-config --exists avahi-client && echo yes)
with_avahi = $(if $(filter yes,$(AVAHI)),$(1))

COMMON_LIBS = libevent_core openssl libutf8proc $(call with_avahi,avahi-client)
SERVER_LIBS = $(COMMON_LIBS) sqlite3
CLIENT_LIBS = $(COMMON_LIBS) readline ncursesw jansson

WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wwrite-strings -Wformat -Wformat-security -Wundef -Wvla \
	-Wno-missing-field-initializers -Wno-enum-enum-conversion -Wno-enum-float-conversion

# SANITIZE=address,undefined or SANITIZE=thread, with a BUILD of its own.
ifdef SANITIZE
CHECKS = -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer
else
CHECKS = -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -fstack-protector-strong $(SYSTEM_CHECKS)
endif

# pkg-config runs inside the recipes, so that `make deps play` finds what `deps` has just installed.
INCLUDES = -I. -D_GNU_SOURCE -DVERSION='"$(VERSION)"' $(call with_avahi,-DHAVE_AVAHI) \
	$$(pkg-config --cflags-only-I $(SERVER_LIBS) $(CLIENT_LIBS))
COMPILE  = $(CC) -std=gnu11 -pthread -fPIE $(INCLUDES) $(WARNINGS) $(CHECKS) $(CPPFLAGS) $(CFLAGS)
link     = $(CC) -pthread $(SYSTEM_LINK) $(CHECKS) $(CFLAGS) $(LDFLAGS) \
	-o $@ $(filter %.o,$^) $(filter %.a,$^) $$(pkg-config --libs $(1)) -lm $(LDLIBS)
objects  = $(patsubst %.c,$(BUILD)/%.o,$(filter-out %/main.c,$(wildcard $(1)/*.c $(1)/*/*.c)))

SOURCES    = $(wildcard $(addsuffix /*.c,common common/* server server/* client client/* tests/* tests/*/*))
HEADERS    = $(wildcard $(addsuffix *.h,$(sort $(dir $(SOURCES)))))
CATALOGS   = $(patsubst client/po/%.po,$(BUILD)/po/%.mo,$(wildcard client/po/*.po))
UNIT_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/*_test.c))
ARCHIVES   = $(BUILD)/client.a $(BUILD)/server.a $(BUILD)/common.a

ifndef V
.SILENT:
endif
.PHONY: all deps play clean po test po-test unit-test play-test tables released fuzz fuzzers lint \
	upgrade-test picture layers coverage arena bench install uninstall dist deb
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/naval $(BUILD)/navald

deps:
	.deb/install-packages $(PACKAGES)

play: all
	$(BUILD)/naval

clean:
	rm -rf $(BUILD)

# The programs

$(BUILD)/naval: $(BUILD)/client/main.o $(BUILD)/client.a $(BUILD)/ai.a $(BUILD)/common.a
	echo "  LD  $@"
	$(call link,$(CLIENT_LIBS))

$(BUILD)/navald: $(BUILD)/server/main.o $(BUILD)/server.a $(BUILD)/common.a
	echo "  LD  $@"
	$(call link,$(SERVER_LIBS))

$(BUILD)/common.a: $(call objects,common) $(BUILD)/po/catalogs.o
$(BUILD)/server.a: $(call objects,server)
$(BUILD)/client.a: $(call objects,client)
$(BUILD)/ai.a: $(call objects,server/ai)
$(ARCHIVES) $(BUILD)/ai.a:
	mkdir -p $(@D)
	rm -f $@
	$(AR) qcs $@ $^

# A system that is too small is told so once, and not by every source.
$(BUILD)/fits.o: | $(DEPS)
	mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) -include common/base.h -xc -c -o $@ /dev/null

$(BUILD)/%.o: %.c Makefile | $(BUILD)/fits.o $(DEPS)
	echo "  CC  $<"
	mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

# Translations are compiled in. `make po` brings each catalog up to date with the sources.

$(BUILD)/po/%.mo: client/po/%.po | $(DEPS)
	mkdir -p $(@D)
	msgfmt --check --no-hash --endianness=little -o $@ $<

$(BUILD)/po/catalogs.c: common/sys/embed-catalogs $(CATALOGS)
	./$^ >$@

$(BUILD)/po/catalogs.o: $(BUILD)/po/catalogs.c common/sys/catalog.h Makefile | $(BUILD)/fits.o
	$(COMPILE) -c -o $@ $<

$(BUILD)/naval.pot: $(filter-out tests/%,$(SOURCES)) | $(DEPS)
	mkdir -p $(@D)
	xgettext --from-code=UTF-8 -k_ -kN_ -klog_failure --add-comments=TRANSLATORS --no-location \
		-o $@.dated $(sort $^)
	sed /^.POT-Creation-Date/d $@.dated >$@

po: $(BUILD)/naval.pot
	for po in client/po/*.po; do \
		msgmerge -q $$po $< | msgattrib --no-obsolete -o $$po.new && mv $$po.new $$po || exit; \
	done

po-test: $(BUILD)/naval.pot $(CATALOGS)
	for po in client/po/*.po; do msgcmp $$po $< && msgcmp --use-untranslated $< $$po || exit; done

# Tests

# Release 1.0 is built for the tests to play with, unless NAVAL_RELEASED names a build of it. A
# tarball has no history to build it from, and skips those tests.
RELEASE = 86e179ad0230ad3c3f6c63ee3663cc9845073041
NAVAL_RELEASED ?= $(shell test -e .git && git cat-file -e $(RELEASE) 2>/dev/null && \
	echo $(BUILD)/released/build)
AS_RELEASED = -C $(BUILD)/released BUILD=build CFLAGS=-O0 SANITIZE= AVAHI=no

test: po-test unit-test play-test

unit-test: $(UNIT_TESTS)
	for test in $^; do $$test || exit; done

play-test: all tables $(addsuffix /naval,$(NAVAL_RELEASED))
	NAVAL_BUILD=$(abspath $(BUILD)) NAVAL_RELEASED=$(abspath $(NAVAL_RELEASED)) \
		PYTHONDONTWRITEBYTECODE=1 $(PYTEST) tests/play $(PYTEST_FLAGS)

tables: $(BUILD)/tests/tables/client $(BUILD)/tests/tables/server

$(BUILD)/tests/tables/client $(BUILD)/tests/tables/server: $(BUILD)/tests/tables/%: \
		$(BUILD)/tests/tables/%.o $(BUILD)/%.a $(BUILD)/common.a
	$(call link,$(SERVER_LIBS) $(CLIENT_LIBS))

released: $(BUILD)/released/build/naval

$(BUILD)/released/build/naval: | $(DEPS)
	rm -rf $(BUILD)/released
	mkdir -p $(BUILD)/released
	git archive $(RELEASE) Makefile common client server | tar -xf - -C $(BUILD)/released
	$(MAKE) $(AS_RELEASED) >/dev/null

# Needs root, and leaves the system as it was.
upgrade-test: deb released
	git archive $(RELEASE) .deb man | tar -xf - -C $(BUILD)/released
	$(MAKE) $(AS_RELEASED) deb >/dev/null
	tests/upgrade $(BUILD)/released/build/naval_*.deb $(BUILD)/naval_$(VERSION)_*.deb

$(BUILD)/tests/%_test: $(BUILD)/tests/%_test.o $(call objects,tests/support) $(ARCHIVES)
	$(call link,$(SERVER_LIBS) $(CLIENT_LIBS) cmocka)

# Measurements

arena: $(BUILD)/arena
	$< $(ARENA)

bench: $(BUILD)/bench all
	$< $(BENCH)

$(BUILD)/arena: $(BUILD)/tests/arena/main.o $(call objects,tests/arena)
$(BUILD)/bench: $(BUILD)/tests/bench/main.o $(call objects,tests/bench)
$(BUILD)/arena $(BUILD)/bench: $(BUILD)/server.a $(BUILD)/common.a
	$(call link,$(SERVER_LIBS) jansson libevent_openssl)

# Tracing comparisons too would cost a third of the runs.
fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang SANITIZE=address,undefined \
		CPPFLAGS=-fsanitize-coverage=inline-8bit-counters,pc-table fuzzers

fuzzers: $(patsubst tests/fuzz/%_fuzz.c,fuzz-%,$(wildcard tests/fuzz/*_fuzz.c))

fuzz-%: $(BUILD)/tests/fuzz/%_fuzz
	tests/fuzz/run $(BUILD) $* $(FUZZ)

$(BUILD)/tests/%_fuzz: $(BUILD)/tests/%_fuzz.o $(call objects,tests/fuzz/support) $(ARCHIVES)
	$(call link,$(SERVER_LIBS) $(CLIENT_LIBS)) -fsanitize=fuzzer \
		-Wl,--wrap=HMAC,--wrap=odds_weigh,--wrap=ai_review

coverage:
	rm -rf $(BUILD)/coverage
	$(MAKE) BUILD=$(BUILD)/coverage CFLAGS='-O1 -g --coverage -fprofile-update=atomic' test
	for folder in common server client; do \
		printf '%s/: ' $$folder; \
		gcovr -s -f $$folder/ -o $(BUILD)/coverage/$$folder.txt $(BUILD)/coverage/$$folder | sed -n 1p; \
	done

picture: all
	NAVAL_BUILD=$(abspath $(BUILD)) python3 -B tests/play/picture.py man/naval.png

# Linters

SCRIPTS = .ci/includes .ci/packages .ci/run .deb/build .deb/install-packages .deb/postinst .deb/prerm \
	common/sys/embed-catalogs tests/cross tests/upgrade tests/fuzz/run client/completion/naval.bash \
	server/guest-shell

layers: $(patsubst %.c,$(BUILD)/%.o,$(filter-out tests/%,$(SOURCES)))
	.ci/layers $(BUILD) $^

lint: layers $(SOURCES:%=$(BUILD)/%.tidy)
	clang-format --dry-run --Werror $(SOURCES) $(HEADERS)
	.ci/includes
	shellcheck $(SCRIPTS)
	zsh -n client/completion/_naval
	flake8 tests .ci/layers
	mypy --strict --cache-dir=$(BUILD)/mypy tests/play .ci/layers
	cd man && mandoc -Tlint *.[678] */*.[67]

# Each is made again when its source, or any header that it includes, has changed.
$(BUILD)/%.c.tidy: %.c .clang-tidy | $(DEPS)
	mkdir -p $(@D)
	clang $(INCLUDES) -MM -MP -MT $@ -MF $@.d $<
	clang-tidy --quiet $*.c -- -std=gnu11 $(INCLUDES) >$@ 2>&1 || { cat $@; false; }

# Installing and shipping

# Each file, and where it goes.
page = $(1):$(SHARE)/$(dir $(1))man$(subst .,,$(suffix $(1)))/$(notdir $(1))
DATA = $(foreach source,$(wildcard man/*.[678] man/*/*.[67]),$(call page,$(source))) \
	client/completion/naval.bash:$(SHARE)/bash-completion/completions/naval \
	client/completion/naval.bash:$(SHARE)/bash-completion/completions/navald \
	client/completion/_naval:$(SHARE)/zsh/$(ZSH_FOLDER)/_naval \
	$(BUILD)/naval-guests.conf:$(SHARE)/naval/naval-guests.conf \
	$(BUILD)/navald.service:$(LIB)/systemd/system/navald.service \
	server/navald.sysusers:$(LIB)/sysusers.d/navald.conf
ZSH_FOLDER = site-functions

install: all
	for file in navald.service naval-guests.conf; do \
		sed 's|@BINDIR@|$(PREFIX)/bin|' server/$$file >$(BUILD)/$$file || exit; \
	done
	umask 022 && mkdir -p $(BIN) $(LIB)/naval $(sort $(foreach pair,$(DATA),$(dir $(lastword $(subst :, ,$(pair))))))
	install $(BUILD)/naval $(BUILD)/navald $(BIN)
	install server/guest-shell $(LIB)/naval
	for pair in $(DATA); do install -m 644 $${pair%%:*} $${pair#*:} || exit; done

uninstall:
	rm -f $(BIN)/naval $(BIN)/navald $(LIB)/naval/guest-shell
	for pair in $(DATA); do rm -f $${pair#*:}; done

dist:
	mkdir -p $(BUILD)
	tar -czf $(BUILD)/naval-$(VERSION).tar.gz --owner=0 --group=0 --sort=name \
		--transform='s|^|naval-$(VERSION)/|' Makefile README.md client server common tests man \
		.ci .deb .clang-format .clang-tidy .flake8 .gitignore

deb: all
	rm -rf $(BUILD)/deb
	$(MAKE) install PREFIX=/usr DESTDIR=$(BUILD)/deb/debian/naval ZSH_FOLDER=vendor-completions
	.deb/build $(BUILD)/deb $(VERSION)

-include $(SOURCES:%.c=$(BUILD)/%.d) $(SOURCES:%=$(BUILD)/%.tidy.d)
