# Reads clang's -ast-dump, in which a declaration ends with: name 'type', and perhaps more.
# A member is listed with its place, since initialisers depend on that.

{
    split($0, quoted, "'")
    name = words[split(quoted[1], words, " ")]
    type = quoted[2]
}

/^.-/                { record = "" }
/^.-RecordDecl.* struct seam_.* definition$/ { record = $(NF - 1); place = 0 }
/^. .-FieldDecl/ && record != "" { print "member", record "." name, ++place, type }

name !~ /^(seam|SEAM)_/ { next }
/^.-FunctionDecl/    { print "function", name, type }
/^.-VarDecl/         { print "variable", name, type }
/^.-TypedefDecl/     { print "type", name, type }
/-EnumConstantDecl/  { print "constant", name }
