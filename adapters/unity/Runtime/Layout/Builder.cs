using UnityEngine;

namespace Gesso
{
    /// <summary>
    /// Writes a screen as it reads. The nouns add a child and return it. Every other word sets the field of the same
    /// name and returns the object itself.
    /// </summary>
    /// <example><code>
    /// var bar = Builder.On(canvas).Row().Width(Size.Fill()).Padding(8).Gap(8);
    /// bar.Box("Title").With(out Text title);
    /// bar.Spacer();
    /// bar.Add(buyButtonPrefab).Size(120, 32);
    /// </code></example>
    public readonly struct Builder
    {
        Builder(GessoLayout component) => Component = component;

        public GessoLayout Component { get; }
        public RectTransform Transform => (RectTransform)Component.transform;

        /// <summary>Starts at an object. If it has no GessoLayout, it gets one that keeps its size.</summary>
        public static Builder On(Component host) => host.TryGetComponent(out GessoLayout layout)
            ? new Builder(layout)
            : Start(host.gameObject).Size(Gesso.Size.Fill(), Gesso.Size.Fill());

        public Builder Box(string name = "Box")
        {
            var child = new GameObject(name, typeof(RectTransform)) { layer = Component.gameObject.layer };
            child.transform.SetParent(Transform, false);
            return Start(child);
        }

        public Builder Row(string name = "Row") => Box(name).Layout(Arrangement.Row);
        public Builder Column(string name = "Column") => Box(name);
        /// <summary>A container whose children are all absolute.</summary>
        public Builder Overlay(string name = "Overlay") => Box(name).Layout(Arrangement.Absolute);
        public Builder Grid(string columns) => Box("Grid").Layout(Arrangement.Grid).Columns(columns);
        /// <summary>Takes what the others leave.</summary>
        public Builder Spacer(float weight = 1) => Box("Spacer").Size(Gesso.Size.Fill(weight), Gesso.Size.Fill(weight));

        /// <summary>
        /// Adds a copy of a prefab. One that has no GessoLayout keeps its size and its inner anchors.
        /// </summary>
        public Builder Add(Component prefab)
        {
            var copy = (RectTransform)Object.Instantiate(prefab, Transform, false).transform;
            if (copy.TryGetComponent(out GessoLayout layout))
                return new Builder(layout);
            Vector2 size = copy.rect.size;
            return Start(copy.gameObject).Size(size.x, size.y).LeaveChildren();
        }

        /// <summary>Adds a component to this object.</summary>
        public Builder With<T>(out T component) where T : Component =>
            Then(component = Component.gameObject.AddComponent<T>());

        public Builder Name(string value) => Then(Component.name = value);
        public Builder LeaveChildren(bool value = true) => Then(Component.LeaveChildren = value);

        public Builder Width(Size value) => Then(Style.width = value);
        public Builder Height(Size value) => Then(Style.height = value);
        public Builder Size(Size width, Size height) => Width(width).Height(height);
        public Builder MinWidth(float value) => Then(Style.minWidth = value);
        public Builder MaxWidth(float value) => Then(Style.maxWidth = value);
        public Builder MinHeight(float value) => Then(Style.minHeight = value);
        public Builder MaxHeight(float value) => Then(Style.maxHeight = value);
        public Builder Content(float width, float height) => Then(Style.content = new Vector2(width, height));
        public Builder Padding(Edges value) => Then(Style.padding = value);
        public Builder Margin(Edges value) => Then(Style.margin = value);

        public Builder Layout(Arrangement value) => Then(Style.layout = value);
        public Builder Gap(float both) => Gap(both, both);
        public Builder Gap(float across, float down) => Then(Style.gap = new Vector2(across, down));
        public Builder Justify(Justify value) => Then(Style.justify = value);
        public Builder Align(Align value) => Then(Style.align = value);
        public Builder Center() => Justify(Gesso.Justify.Center).Align(Gesso.Align.Center);
        public Builder Wrap(bool value = true) => Then(Style.wrap = value);
        public Builder Reverse(bool value = true) => Then(Style.reverse = value);
        public Builder Direction(Direction value) => Then(Style.direction = value);
        public Builder Columns(string tracks) => Then(Style.columns = tracks);
        public Builder Rows(string tracks) => Then(Style.rows = tracks);
        public Builder Flow(GridFlow value) => Then(Style.flow = value);

        public Builder Placement(Placement value) => Then(Style.placement = value);
        public Builder Absolute() => Placement(Gesso.Placement.Absolute);
        public Builder AlignSelf(Align value) => Then(Style.alignSelf = value);
        public Builder Cell(int column, int row) => Then(Style.column = column).Then(Style.row = row);
        public Builder ColumnSpan(int value) => Then(Style.columnSpan = value);
        public Builder RowSpan(int value) => Then(Style.rowSpan = value);
        public Builder Top(float value) => Then(Style.top = value);
        public Builder Right(float value) => Then(Style.right = value);
        public Builder Bottom(float value) => Then(Style.bottom = value);
        public Builder Left(float value) => Then(Style.left = value);
        public Builder Offset(float x, float y) => Then(Style.offset = new Vector2(x, y));

        ref Style Style => ref Component.Edit();

        Builder Then<T>(T _) => this;

        static Builder Start(GameObject host)
        {
            var layout = host.AddComponent<GessoLayout>();
            layout.Style = default; // In edit mode, Reset has given it a size.
            return new Builder(layout);
        }
    }
}
