# Turns what `seam components` prints into Markdown pages. src/scene/write/describe.c has its layout.

function put(text) {
    print text > page
}

function escaped(text) {
    gsub(/\|/, " / ", text)
    sub(/from 0 to 1000000000/, "0 or more", text)
    return text
}

function open_area(area) {
    if (!(area in titles)) {
        print "component-reference.awk: no title for the area " area > "/dev/stderr"
        failed = 1
    }
    page = folder "/components/" area ".md"
    if (!(area in members)) {
        areas[++area_count] = area
        put("# " titles[area] "\n\nThis page is part of [the component reference](../components.md).")
    }
    members[area] = members[area] (members[area] == "" ? "" : ", ") \
                    "[" name "](components/" area ".md#" tolower(name) ")"
    put("\n## " name "\n\n" summary)
}

function open_table(heading) {
    if (table != heading)
        put("\n| " heading " |\n|---|---|---|")
    table = heading
}

# A row is written when its help comes, on the next line.
function add_field(    depth, key, rest) {
    match($0, /^ */)
    depth = RLENGTH / 2 - is_state
    key = substr($1, 1, length($1) - 1)
    rest = substr($0, RLENGTH + length($1) + 2)
    paths[depth] = depth > 1 ? paths[depth - 1] "." key : key
    open_table(is_state ? "Live state | Holds | Meaning" : "Field | Holds | Meaning")
    row = "| `" paths[depth] "` | " escaped(rest) " | "
}

function add_event(    payload) {
    open_table($1 " | Payload | Meaning")
    payload = match($0, /\{.*\}/) ? substr($0, RSTART + 1, RLENGTH - 2) : ""
    row = "| `" $2 "` | " escaped(payload) " | "
}

function end_row(help) {
    if (row != "")
        put(row help " |")
    row = ""
}

BEGIN {
    count = split("meshes=Meshes and models;lights=Lights;atmosphere=Atmosphere;cameras=Cameras;" \
                  "physics=Physics;effects=Sound and effects;2d=Sprites, text and tile maps;saves=Saves;" \
                  "movement=Movement;spawning=Spawning;combat=Combat;rules=Rules;behaviour=Behaviour as data;hud=HUD;ui=Menus and widgets;" \
                  "pose=Pose", pairs, ";")
    for (i = 1; i <= count; i++) {
        split(pairs[i], pair, "=")
        titles[pair[1]] = pair[2]
    }
}

in_example {
    put(substr($0, 3))
    if ($0 == "  }") {
        put("```")
        in_example = 0
    }
    next
}

# Help is a sentence, and every other line that is indented so far starts with a field's name.
row != "" && /^ +[A-Z]/ && !/^ +(Emits|Hears|Systems:|Live state:)/ {
    sub(/^ +/, "")
    end_row($0)
    next
}

{ end_row("") }

/^[A-Z]/ {
    name = substr($1, 1, length($1) - 1)
    summary = substr($0, length(name) + 3)
    table = ""
    is_state = 0
    next
}

/^  Area: / { open_area($2); next }

/^  Example: / {
    in_example = $0 == "  Example: {"
    put("\n```json\n" substr($0, 12) (in_example ? "" : "\n```"))
    next
}

/^  Live state:/ { is_state = 1; next }
/^  Systems: / { put("\nSystems:" substr($0, 11) "."); table = ""; next }
/^  (Emits|Hears) / { add_event(); next }
/^ / { add_field() }

END {
    end_row("")
    page = folder "/components.md"
    put("# Components\n")
    put("These pages are what `seam components` prints, and `make docs` rewrites them. Each example is the")
    put("`components` of one entity in a scene. In C, the same structs are in")
    put("[`<seam/components.h>`](../include/seam/components.h) and [`<seam/arcade.h>`](../include/seam/arcade.h).\n")
    put("Live state is what a component writes as the game plays. A saved game holds it, and a scene seldom")
    put("gives it. An event is about the entity that has the component, unless it concerns the whole game.")
    put("A `?` marks a field of a payload that may be left out. A number that is \"0 or more\" may be up to a billion.\n")
    put("| Area | Components |\n|---|---|")
    for (i = 1; i <= area_count; i++)
        put("| [" titles[areas[i]] "](components/" areas[i] ".md) | " members[areas[i]] " |")
    exit failed
}
