# shellcheck shell=bash
# Runs libFuzzer on the project's parsers. Sourced by ./dev.

# The words that the readers look for, which mutation alone would be slow to find.
fuzz_dictionary() {
  grep -rhoE '"[A-Za-z_#<][A-Za-z0-9_<.-]{1,30}"' --include='*.[ch]pp' core/{api,document,formats,model,npu,transform} web/app | sort -u
}

# fuzz_parser NAME SECONDS: what it learns stays in build/fuzz/corpus, and a faulty input goes to build/fuzz/faults.
fuzz_parser() {
  mkdir -p "build/fuzz/corpus/$1" build/fuzz/faults
  fuzz_dictionary >"build/fuzz/$1.words"
  LOOPNEST_PARSER=$1 build/fuzz/loopnest-fuzz -max_total_time="$2" -max_len=4096 -timeout=30 -rss_limit_mb=2048 \
    -dict="build/fuzz/$1.words" -verbosity=0 -print_funcs=0 -print_final_stats=1 -artifact_prefix="build/fuzz/faults/$1-" \
    "build/fuzz/corpus/$1" "fuzz/inputs/$1"
}
