#!/bin/sh
# Stands in for a compiler while a makefile is tried. It logs the call for make_log.rs, and
# leaves empty files where the compiler's would be, so that a mistake in the code cannot stop make.
PATH=$PLAYMARK_PATH
compiler=${0##*/}
command -v "$compiler" >/dev/null || compiler=gcc

action=link output= sources= inputs= writes_rules= previous=
for word; do
    case $previous,$word in
        -o,*) output=$word ;;
        -M[FTQ],* | -[DUILlx],* | -include,* | -isystem,*) ;;
        *,-E | *,-M | *,-MM | *,-S | *,-fsyntax-only) exec "$compiler" "$@" ;;
        *,-c) action=compile ;;
        *,-o?*) output=${word#-o} ;;
        *,-MD | *,-MMD | *,-Wp,-M*) writes_rules=yes ;;
        *,-*) ;;
        *.c | *.cc | *.cpp | *.cxx) sources="$sources $word" ;;
        *) inputs="$inputs $word" ;;
    esac
    previous=$word
done
[ -n "$sources$inputs" ] || exec "$compiler" "$@"

outputs=$output
if [ "$action" = link ]; then
    outputs=${output:-a.out}
    echo "$outputs" >"$PLAYMARK_LOG.linked"
elif [ -z "$output" ]; then
    for source in $sources; do
        source=${source##*/}
        outputs="$outputs ${source%.*}.o"
    done
fi
folder=.${PWD#"$PLAYMARK_ROOT"}
printf '%s\037' "$action" "$folder" "$sources" "$inputs" "$outputs" "${0##*/}" "$@" "$PLAYMARK_END" >>"$PLAYMARK_LOG"

if [ -z "$PLAYMARK_REALLY" ] || ! "$compiler" "$@" 2>/dev/null; then
    # The makefile may include the rules that the compiler writes.
    [ -z "$writes_rules" ] || "$compiler" "$@" -fsyntax-only 2>/dev/null
    for file in $outputs; do : >"$file"; done
fi

[ -n "$PLAYMARK_LISTS_HEADERS" ] && [ -n "$sources" ] || exit 0
previous=
for word; do
    shift
    case $previous,$word in
        -o,* | -M[FTQ],* | *,-o* | *,-M* | *,-c) ;;
        *) set -- "$@" "$word" ;;
    esac
    previous=$word
done
printf '%s\037' headers "$folder" "$("$compiler" "$@" -w -MM -MG 2>/dev/null)" "$PLAYMARK_END" >>"$PLAYMARK_LOG"
