# Turns preprocessed CUDA into plain C++, and keeps every token on its line.
#
#   kernel<<<grid, block>>>(x)   becomes a call of sim_launcher
#   __shared__ float a[32];      becomes a reference into the running block's memory
#   if, for, while, do           in device code, tell the simulator which way each thread goes
#   a function's body            starts by saying whether it is a kernel or host code
#
# token[i] is what was read, space[i] what stood before it, and out[i] what will be written.

function fail(i, message) {
    printf "%s: error: %s\n", place[i], message > "/dev/stderr"
    exit 1
}

function is_name(i) {
    return token[i] ~ /^[A-Za-z_]/
}

# The first `wanted` from token i on, outside any brackets that open on the way; 0 if none.
function find(wanted, i, last) {
    for (; i <= last; i++) {
        if (token[i] == wanted)
            return i
        if (partner[i] > i)
            i = partner[i]
    }
    return 0
}

function tokenize(rest,    size) {
    while (match(rest, /[^ \t\r\f]/)) {
        pending = pending substr(rest, 1, RSTART - 1)
        rest = substr(rest, RSTART)
        size = 1
        if (match(rest, /^[A-Za-z_][A-Za-z_0-9]*/) || match(rest, /^[0-9][0-9A-Za-z_.']*/) ||
            match(rest, /^"([^"\\]|\\.)*"/) || match(rest, /^'([^'\\]|\\.)*'/) ||
            match(rest, /^(<<<|>>>|::|->|[-+*\/%&|^<>=!]=)/))
            size = RLENGTH
        count++
        out[count] = token[count] = substr(rest, 1, size)
        space[count] = pending
        place[count] = file ":" line
        pending = ""
        rest = substr(rest, size + 1)
        if (token[count] ~ /^[({[]$/) {
            opened[++depth] = count
        } else if (token[count] ~ /^[])}]$/ && depth > 0) {
            partner[count] = opened[depth]
            partner[opened[depth--]] = count
        }
    }
}

# The "<" that opens the template arguments which end at token i.
function template_start(i,    level) {
    for (; i > 1; i--) {
        if (token[i] ~ /^>+$/)
            level += length(token[i])
        else if (token[i] == "<" && --level == 0)
            break
        else if (token[i] == ")")
            i = partner[i]
    }
    return i
}

function rewrite_launch(i,    first, last, j) {
    first = i - 1
    if (token[first] ~ /^>+$/)
        first = template_start(first) - 1
    if (token[first] == "]")
        first = partner[first] - 1
    if (token[first] == ")")
        first = partner[first]
    while (token[first - 1] ~ /^(::|\.|->)$/ && is_name(first - 2))
        first -= 2
    last = find(">>>", i, count)
    if (!last || token[last + 1] != "(")
        fail(i, "a launch has the form kernel<<<blocks, threads>>>(arguments)")
    out[first] = "sim_launcher([=](auto... sim_arguments) { " out[first]
    out[i] = "(sim_arguments...); }, "
    out[last] = ")"
    for (j = last + 1; j < partner[last + 1]; j++)
        if (token[j] == "__null")
            out[j] = "nullptr"
}

# The name that tokens first..last declare.
function declared_name(first, last,    j, name) {
    for (j = first; j <= last && token[j] != "["; j++) {
        if (partner[j] > j)
            j = partner[j]
        else if (is_name(j) && token[j] !~ /^(__attribute__|alignas)$/)
            name = j
    }
    return name
}

# Keeps one variable as a static model, which gives its type, and returns the way to the real one.
function rewrite_shared_variable(name, is_dynamic,    model, element) {
    model = out[name] = "sim_model_" name
    if (is_dynamic && token[name + 2] == "]")
        out[name + 2] = "1]"
    element = "sim_element<decltype(" model ")>::"
    return "(*(decltype(" model ") *)sim_shared(&" model ", sizeof " model ", " element "bytes, " \
           element "is_double, \"" token[name] "\", " is_dynamic "))"
}

function rewrite_shared(i, in_function,    first, last, j, angle, is_dynamic, name, real, uses) {
    for (first = i; first > 1 && token[first - 1] !~ /^[;{}]$/; first--)
        continue
    last = find(";", i, count)
    if (!last || find("=", i, last))
        fail(i, "a __shared__ variable cannot have an initialiser")
    is_dynamic = find("extern", first, last) > 0
    for (j = first; j < last; j++)
        if (token[j] ~ /^(extern|static|__device__|__shared__)$/)
            out[j] = ""
    out[i] = "static"
    for (j = first; j <= last; j++) {
        if (partner[j] > j) {
            j = partner[j]
        } else if (token[j] ~ /^(<|>+)$/) {
            angle += token[j] == "<" ? 1 : -length(token[j])
        } else if (j == last || (token[j] == "," && !angle)) {
            name = declared_name(first, j - 1)
            real = rewrite_shared_variable(name, is_dynamic)
            if (in_function)
                uses = uses " auto &" token[name] " = " real ";"
            else
                file_shared[token[name]] = real
            first = j + 1
        }
    }
    out[last] = ";" uses
}

# Passes the condition between tokens `before` and `after` through `hook`, unless it declares.
function wrap(before, after, hook) {
    if (after == before + 1) {
        out[before] = out[before] hook "(true)"
    } else if (!find("=", before + 1, after - 1) && !find(";", before + 1, after - 1)) {
        out[before] = out[before] hook "(bool(("
        out[after] = ")))" out[after]
    }
}

function rewrite_control(i,    scope, first, second) {
    scope = "if (sim_loop_scope sim_this_loop; false) {} else "
    if (token[i] == "do") {
        out[i] = scope "do"
        ends_do[(token[i + 1] == "{" ? partner[i + 1] : find(";", i, count)) + 1] = 1
    } else if (token[i + 1] != "(" || !partner[i + 1]) {
        return
    } else if (token[i] == "if") {
        wrap(i + 1, partner[i + 1], "sim_if")
    } else if (token[i] == "while") {
        if (!(i in ends_do))
            out[i] = scope "while"
        wrap(i + 1, partner[i + 1], "sim_while")
    } else if ((first = find(";", i + 2, partner[i + 1])) &&
               (second = find(";", first + 1, partner[i + 1]))) {
        out[i] = scope "for"
        wrap(first, second, "sim_while")
    }
}

# The function whose heading starts at token `first`, and whose body opens at token `body`.
function rewrite_function(first, body,    i, is_kernel, on_device, is_plain, bound, last, local) {
    is_kernel = find("__global__", first, body)
    on_device = is_kernel || find("__device__", first, body)
    is_plain = !find("constexpr", first, body)
    bound = "1024"
    if ((i = find("__launch_bounds__", first, body))) {
        if (!(last = find(",", i + 2, partner[i + 1])))
            last = partner[i + 1]
        bound = ""
        for (i += 2; i < last; i++)
            bound = bound (space[i] == "" ? "" : " ") token[i]
    }
    if (is_kernel)
        out[body] = "{ sim_enter_kernel(__func__, " bound ", sim_is_checked);"
    else if (!on_device && is_plain)
        out[body] = "{ sim_enter_host_function(__func__);"

    for (i = first; i < body; i++)
        local[token[i]] = 1
    for (i = body + 1; i < partner[body]; i++) {
        if (token[i] == "<<<")
            rewrite_launch(i)
        else if (token[i] == "__shared__")
            rewrite_shared(i, 1)
        else if (!on_device)
            continue
        else if (token[i] ~ /^(if|for|while|do)$/ && is_plain)
            rewrite_control(i)
        else if (token[i] == "return" && token[i + 1] == ";" && is_kernel)
            out[i] = "return sim_return_early()"
        else if (token[i] ~ /^(asm|__asm|__asm__)$/)
            fail(i, "the simulator cannot run inline PTX; put it behind #ifdef __CUDA_ARCH__")
        else if (token[i] in file_shared && !(token[i] in local) && token[i - 1] !~ /^(\.|->)$/)
            out[i] = file_shared[token[i]]
    }
}

function opens_function(first, brace) {
    if (token[brace - 1] == ")")
        return token[partner[brace - 1] - 1] !~ /^(__attribute__|alignas)$/
    return token[brace - 1] ~ /^(const|noexcept)$/ || find("->", first, brace)
}

# nvcc's own words mean nothing to a C++ compiler.
function drop_keywords(    i, j) {
    for (i = 1; i <= count; i++) {
        if (token[i] ~ /^__(global|device|host|noinline)__$/)
            out[i] = ""
        else if (token[i] == "__launch_bounds__")
            for (j = i; j <= partner[i + 1]; j++)
                out[j] = ""
    }
}

BEGIN {
    count = 0
}

/^# [0-9]+ "/ {
    match($0, /".*"/)
    file = substr($0, RSTART + 1, RLENGTH - 2)
    if (substr($0, RSTART + RLENGTH) ~ /^ 1 3/)
        is_system[file] = 1
    line = $2 - 1
}

# System headers, the simulator's among them, pass through untouched.
/^[ \t]*#/ || file in is_system {
    if ($0 ~ /^[ \t]*#[ \t]*pragma[ \t]+(unroll|nv_)/)
        $0 = ""
    if ($0 !~ /^# [0-9]/)
        line++
    verbatim[count, ++verbatim_lines[count]] = pending $0
    pending = ""
    next
}

{
    line++
    tokenize($0)
    pending = pending "\n"
}

END {
    heading = 1
    for (i = 1; i <= count; i++) {
        if (token[i] == "__shared__") {
            rewrite_shared(i, 0)
        } else if (token[i] == "(" && partner[i]) {
            i = partner[i]
        } else if (token[i] == "{" && partner[i] && opens_function(heading, i)) {
            rewrite_function(heading, i)
            i = partner[i]
        }
        if (token[i] ~ /^[;{}]$/)
            heading = i + 1
    }
    drop_keywords()
    for (i = 0; i <= count; i++) {
        printf "%s%s", space[i], out[i]
        for (j = 1; j <= verbatim_lines[i]; j++)
            print verbatim[i, j]
    }
    print pending
}
