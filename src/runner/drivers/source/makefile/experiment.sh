# Tries the makefile in .project/, and prints a log that make_log.rs reads. experiment.rs sets these:
#   goal, switch    what is typed after `make`, and what is added for the other build
#   older, newer    two times in the past. Files are dated by hand, so no clock's resolution matters.
# The files `probes` and `variables` list what to change, one on each line.
cd -P . || exit
top=$PWD
export PLAYMARK_LOG="$top/log" PLAYMARK_PATH="$PATH" PLAYMARK_ROOT PLAYMARK_REALLY
PLAYMARK_END=$(printf "\036")
export PLAYMARK_END
PATH=$top/compilers:$PATH

record() { printf '%s\037' "$@" "$PLAYMARK_END" >>"$top/log"; }
enter() { PLAYMARK_ROOT=$top/$1; cd "$PLAYMARK_ROOT" || exit; }
list_files() { record files "$(find . -type f -exec cksum {} +)"; }
finish() { record finished; cat "$top/log"; exit 0; }

# The landlock sandbox lets only an open file be dated. `touch` opens a file unless it has -c, and never a folder.
make_all_old() {
    find . -type f -exec touch -t "$older" "$top/old" {} +
    for folder in $folders; do touch -t "$older" - 1<"$folder"; done 2>/dev/null
}

# step NAME ARGUMENT... runs make. The calls that the stand-in logs come between the two records.
step() {
    record step "$1"
    shift
    said=$(make -j1 "$@" 2>&1)
    status=$?
    record ended "$status" "$said"
    return $status
}

cp -R .project .copy
enter .project
export PLAYMARK_LISTS_HEADERS=yes
step build $goal || finish
unset PLAYMARK_LISTS_HEADERS
list_files

folders=$(find . -mindepth 1 -type d)
make_all_old
rm -f "$top/log.linked"
target=$goal
step again -i $target
# `all: clean program` always starts afresh. The program's own rule, if it has one, may still be right.
if [ -f "$top/log.linked" ] && read -r program <"$top/log.linked"; then
    make -r -q -B "$program" >/dev/null 2>&1
    if [ $? = 1 ]; then
        target=$program
        make_all_old
        step again -i $target
    fi
fi

while IFS= read -r file <&3; do
    [ -f "./$file" ] || continue
    make_all_old
    touch -t "$newer" "./$file"
    # Where files cannot be dated, every makefile would seem to lack its prerequisites.
    [ "./$file" -nt "$top/old" ] || exit
    step "changed $file" -i $target
done 3<"$top/probes"

step clean clean
list_files

enter .copy
dry_run() { PLAYMARK_LOG=$top/unread make -j1 -n -k $goal "$@" 2>&1; }
usual=$(dry_run)
while read -r name <&3; do
    [ "$(dry_run "$name=playmark-other-value")" = "$usual" ] || record matters "$name"
done 3<"$top/variables"

# Errors are ignored, since `DARK: clean program` with a plain `rm` fails in a fresh folder.
if [ -n "$switch" ]; then
    step switched -i $goal $switch
    list_files
fi
finish
