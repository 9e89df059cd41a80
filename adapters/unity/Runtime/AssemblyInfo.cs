using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Gesso.Editor")]
[assembly: InternalsVisibleTo("Gesso.Tests")]
