# Names each task that is still as it came: awk -f empty.awk FRESH_EXERCISE FILE
# Such a task still has its placeholder, with the same lines before it and after it.

{
    text = $0
    gsub(/[ \t\r]/, "", text)
    if (text == "")
        next
    for (i = 1; i < 4; i++) {
        recent[i] = recent[i + 1]
        number[i] = number[i + 1]
    }
    recent[4] = text
    number[4] = FNR
}

recent[2] == "/*Yourcodegoeshere.*/" {
    surroundings = recent[1] recent[3] recent[4]
    if (NR == FNR)
        is_fresh[surroundings] = 1
    else if (surroundings in is_fresh)
        print FILENAME ":" number[2] ": this task is still empty"
}
