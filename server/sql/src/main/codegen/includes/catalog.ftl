/** SHOW, and the statements that change the catalog. */
SqlNode CatalogCommand() :
{
    final SqlNode command;
    final Span s;
    final SqlIdentifier name;
}
{
    (
        command = ShowCommand() | command = CreateCommand() | command = DropCommand() | command = RenameCommand()
    |
        <REFRESH> { s = span(); } <CATALOG> name = SimpleIdentifier()
        { command = new Command(Command.Verb.REFRESH, s.end(this), name); }
    )
    { return command; }
}

SqlNode ShowCommand() :
{
    final Span s;
    SqlIdentifier name;
    final SqlIdentifier place;
    final SqlNode pattern;
    final SqlNodeList from = new SqlNodeList(SqlParserPos.ZERO);
    final SqlNodeList like = new SqlNodeList(SqlParserPos.ZERO);
}
{
    <SHOW> { s = span(); }
    (
        <CREATE> ( <TABLE> | <VIEW> ) name = CompoundIdentifier()
        { return new Command(Command.Verb.SHOW_CREATE, s.end(this), name); }
    |
        name = SimpleIdentifier()
        [ ( <FROM> | <IN> ) place = CompoundIdentifier() { from.add(place); } ]
        [ <LIKE> pattern = StringLiteral() { like.add(pattern); } ]
        { return new Command(Command.Verb.SHOW, s.end(this), name, from, like); }
    )
}

SqlNode CreateCommand() :
{
    final Span s;
    final Span text;
    List<Command.Option> flags = new ArrayList<Command.Option>();
    SqlIdentifier name;
    SqlNodeList columns = SqlNodeList.EMPTY;
    final SqlNode query;
}
{
    <CREATE> { s = span(); }
    (
        <SCHEMA> IfNotExists(flags) name = CompoundIdentifier()
        { return new Command(Command.Verb.CREATE_SCHEMA, flags, s.end(this), name); }
    |
        (
            <OR> <REPLACE> <VIEW> { flags.add(Command.Option.OR_REPLACE); }
        |
            <VIEW> IfNotExists(flags)
        )
        name = CompoundIdentifier()
        [ columns = ParenthesizedSimpleIdentifierList() ]
        <AS> { text = Span.of(new SqlParserPos(getToken(1).beginLine, getToken(1).beginColumn)); }
        query = OrderedQueryOrExpr(ExprContext.ACCEPT_QUERY)
        {
            return new Command(Command.Verb.CREATE_VIEW, flags, s.end(this), name, columns,
                new SqlNodeList(Collections.singletonList(query), text.end(this)));
        }
    )
}

SqlNode DropCommand() :
{
    final Span s;
    List<Command.Option> flags = new ArrayList<Command.Option>();
    final Command.Verb verb;
    SqlIdentifier name;
}
{
    <DROP> { s = span(); }
    (
        <SCHEMA> IfExists(flags) name = CompoundIdentifier()
        [ <CASCADE> { flags.add(Command.Option.CASCADE); } | <RESTRICT> ]
        { return new Command(Command.Verb.DROP_SCHEMA, flags, s.end(this), name); }
    |
        ( <TABLE> { verb = Command.Verb.DROP_TABLE; } | <VIEW> { verb = Command.Verb.DROP_VIEW; } )
        IfExists(flags) name = CompoundIdentifier()
        { return new Command(verb, flags, s.end(this), name); }
    )
}

SqlNode RenameCommand() :
{
    final Span s;
    List<Command.Option> flags = new ArrayList<Command.Option>();
    final Command.Verb verb;
    final SqlIdentifier name;
    final SqlIdentifier target;
}
{
    <ALTER> { s = span(); }
    ( <TABLE> { verb = Command.Verb.RENAME_TABLE; } | <VIEW> { verb = Command.Verb.RENAME_VIEW; } )
    IfExists(flags) name = CompoundIdentifier() <RENAME> <TO> target = CompoundIdentifier()
    { return new Command(verb, flags, s.end(this), name, target); }
}

void IfExists(List<Command.Option> flags) :
{
}
{
    [ LOOKAHEAD(2) <IF> <EXISTS> { flags.add(Command.Option.IF_EXISTS); } ]
}

void IfNotExists(List<Command.Option> flags) :
{
}
{
    [ LOOKAHEAD(2) <IF> <NOT> <EXISTS> { flags.add(Command.Option.IF_NOT_EXISTS); } ]
}
