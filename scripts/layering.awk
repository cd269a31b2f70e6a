# Reads the paths of source files, one a line, and reports each breach of these rules:
# - every file belongs to a layer of `table`, and includes only from the layers it may use;
# - outside src/, and in src/arcade, a file sees only public headers and those of its own folder;
# - any other module of src/ also sees the internal.h of another, and nothing else of it;
# - an internal.h includes none of its module's other headers, and no header includes most of them;
# - no file in src/ names an engine, a platform library or an adapter.

function report(file, line, text) {
    printf "%s:%d: error: %s\n", file, line, text
    failed = 1
}

function add_layer(row, line,    columns, column_count, layer, used, i, below) {
    column_count = split(row, columns, " ")
    layer = columns[1]
    split(columns[2] == "-" ? "" : columns[2], used, ",")
    for (i in used) {
        if (!(used[i] in layers))
            report(table, line, layer " uses " used[i] ", which is not above it")
        for (below in layers)
            if ((used[i], below) in may_use)
                may_use[layer, below] = 1
    }
    layers[layer] = 1
    may_use[layer, layer] = 1
    for (i = 3; i <= column_count; i++) {
        sub(/^@/, "include/seam/", columns[i])
        layer_at[columns[i]] = layer
    }
}

function layer_of(file,    path, start) {
    if (file in layer_at)
        return layer_at[file]
    for (path in layer_at) {
        start = path
        sub(/\*$/, "", start)
        if (path ~ /[*\/]$/ && index(file, start) == 1)
            return layer_at[path]
    }
    return ""
}

# The folder whose private headers a file may see. Each adapter and module is one of its own.
function home_of(file,    parts) {
    split(file, parts, "/")
    return parts[1] ~ /^(adapters|src)$/ ? parts[1] "/" parts[2] : parts[1]
}

function is_internal(file) {
    return file ~ /^src\/[^\/]*\/internal\.h$/
}

function may_see(file, header) {
    return header ~ /^include\// || home_of(header) == home_of(file) ||
           (is_internal(header) && file ~ /^src\// && home_of(file) != "src/arcade")
}

function check_sibling(file, line, header) {
    if (is_internal(file))
        report(file, line, "other modules would see " header " through this one")
    else if (++siblings[file] > 3 && siblings[file] > headers_in[home_of(file)] / 2)
        report(file, line, "this header pulls in most of its siblings")
}

function without_dots(path,    parts, count, kept, depth, i, result) {
    count = split(path, parts, "/")
    for (i = 1; i <= count; i++) {
        if (parts[i] == ".." && depth > 0)
            depth--
        else if (parts[i] != ".")
            kept[++depth] = parts[i]
    }
    for (i = 1; i <= depth; i++)
        result = result (i > 1 ? "/" : "") kept[i]
    return result
}

# The project's file that an include names, or "" for one from the system.
function resolve(file, name, quoted,    folder, places, count, i, path) {
    folder = file
    sub(/\/[^\/]*$/, "", folder)
    count = split((quoted ? folder : "") " include src adapters . " home_of(file), places, " ")
    for (i = 1; i <= count; i++) {
        path = without_dots(places[i] "/" name)
        if (path in is_source && (quoted || name ~ /\//))
            return path
    }
    return ""
}

function check_include(file, line, text,    name, header, from, to) {
    match(text, /["<][^">]*/)
    name = substr(text, RSTART + 1, RLENGTH - 1)
    header = resolve(file, name, substr(text, RSTART, 1) == "\"")
    from = layer_of(file)
    to = layer_of(header)
    if (header == "" && name ~ /^(seam|\.\.)\//)
        report(file, line, name " is not a header of any layer")
    else if (header == "" || to == "")
        return
    else if (!may_see(file, header))
        report(file, line, header " is private")
    else if (!((from, to) in may_use))
        report(file, line, from " may not use " to ", where " header " belongs")
    else if (file ~ /^src\/.*\.h$/ && home_of(header) == home_of(file))
        check_sibling(file, line, header)
}

function check_names(file, line, text,    words, i) {
    split(text, words, /[^A-Za-z0-9]+/)
    for (i in words)
        if (tolower(words[i]) ~ ENGINES || (words[i] ~ /^e?gl[A-Z]/ && words[i] !~ /^glTF/))
            report(file, line, words[i] " names an engine")
    if (match(tolower(text), /three\.js|seam_(soft_|mock_|bullet_adapter)/))
        report(file, line, substr(text, RSTART, RLENGTH) " names an engine")
}

function check_file(file,    line, text) {
    if (layer_of(file) == "") {
        report(file, 1, "no layer in scripts/layers.txt holds this file")
        return
    }
    while ((getline text < file) > 0) {
        line++
        if (text ~ /^[ \t]*#[ \t]*include[ \t]*["<]/)
            check_include(file, line, text)
        if (file ~ /^src\//)
            check_names(file, line, text)
    }
    close(file)
}

BEGIN {
    ENGINES = "^((open|web|e)?gl(es|x|fw)?[0-9]?|sdl[0-9]?|epoxy|llvmpipe|vulkan|direct3d|" \
              "webgpu|x11|wayland|babylon(js)?|threejs|pixi(js)?|rapier)$"
    while ((getline row < table) > 0) {
        row_number++
        if (row !~ /^(#|$)/)
            add_layer(row, row_number)
    }
}

{
    sources[NR] = $0
    is_source[$0] = 1
    headers_in[home_of($0)] += $0 ~ /\.h$/
}

END {
    for (n = 1; n <= NR; n++)
        check_file(sources[n])
    exit failed
}
