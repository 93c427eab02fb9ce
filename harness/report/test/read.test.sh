#!/usr/bin/env bash
# A table that has been saved again reads the same; one that is damaged names its file and line.
# shellcheck source=harness/report/test/tables.sh
source harness/report/test/tables.sh

table "$work" 'Test card' 0.5 1234.5 87.104 57 29.125 37.25
try "$BUILD/bin/report" "$work/sum.csv"
expect plain 0 '04-add-on-load 1234 54.36' '04-add-on-load 87.10 770.4' 'Test card, f32, n = 16,776,605'
original=$said

read_after() {
    "$@" <"$work/sum.csv" >"$work/edited.csv"
    try "$BUILD/bin/report" "$work/edited.csv"
}

# same NAME FILTER..., and refused NAME LINE PHRASE FILTER...
same() {
    read_after "${@:2}"
    expect "$1" 0 "$original"
}
refused() {
    read_after "${@:4}"
    expect "$1" 1 "edited.csv:$2: " "$3"
}

same windows sed '1s/^/\xef\xbb\xbf/; s/$/\r/'
same old-mac tr '\n' '\r'
same no-last-line-end head -c -1
same tabs tr , '\t'
same semicolons-and-decimal-commas tr ,. ';,'
same all-quoted sed 's/,/","/g; s/.*/"&"/'
same quoted-decimal-commas sed 's/,/","/g; s/.*/"&"/; s/\./,/g'
same thousands sed 's/16776605/"16,776,605"/; s/1234\.5/"1,234.5"/'
same thousands-with-points sed 'y/,./;,/; s/16776605/16.776.605/; s/1234,5/1.234,5/'
same title-and-blank-lines sed '1s/^/My results, "June"\n\n/; 3s/$/\n,,,\n# a remark/'
same spaces-and-capitals sed 's/,/ , /g; 1s/.*/\U&/; s/ 1 , Test/ TRUE , Test/'
same columns-moved-and-added sed -E 's/^([^,]*),(.*)/\2,mine,\1,,/'

refused empty 1 'is empty' true
refused header-only 1 'no rows' head -n 1
refused row-deleted 5 'ends after 4 rows' sed 3d
refused row-repeated 4 'a second time' sed 3p
refused column-deleted 1 'no column p10_us' cut -d, -f1-5,7-
refused column-repeated 1 'two columns' sed '1s/note/n/'
refused rounded-size 2 'all of its digits' sed 's/16776605/1.68E+07/'
refused word-for-a-time 4 'median_us is "fast"' sed 's/,57,/,fast,/'
refused not-a-number 4 'median_us is "nan"' sed 's/,57,/,nan,/'
refused edited-median 4 'must lie between' sed 's/,57,/,27,/'
refused stray-decimal-comma 4 '14 fields' sed 's/,57,/,57,0,/'
refused mixed-decimal-marks 4 'written like the others' sed 's/,57,/,"57,0",/'
refused either-number 2 'could be either' sed -E '1!s/[0-9]+\.[0-9]+/"1,234"/g'
refused open-quote 6 'quote is not closed' sed '6s/Test/"Test/'
refused unknown-clock 2 'clock is "wall"' sed '2s/gpu/wall/'
refused utf-16 1 'not UTF-8' iconv -t UTF-16

# All but the last byte, which is the line end.
status=0 said=''
for ((bytes = $(wc -c <"$work/sum.csv") - 2; bytes >= 0; bytes--)); do
    head -c $bytes "$work/sum.csv" >"$work/cut.csv"
    [[ $("$BUILD/bin/report" "$work/cut.csv" 2>&1) == *cut.csv:[1-6]:\ * ]] || said+="missed at $bytes. "
done
expect every-cut-is-noticed 0 '!missed'

for type in f16 bf16 u8; do
    sed "s/,f32,/,$type,/" "$work/sum.csv" >"$work/narrow.csv"
    try "$BUILD/bin/report" "$work/narrow.csv"
    expect "a-table-of-$type-is-read" 0 " $type"
done

for folder in results/{reference,published}/*/; do
    try "$BUILD/bin/compare" "$folder" "$folder"
    expect "stored-$(basename "$folder")-is-whole" 0 'They agree'
done
