using System;
using Gesso.Native;
using UnityEngine;
using static Gesso.Native.Api;

namespace Gesso
{
    /// <summary>
    /// A list of any length that has copies of a prefab only for the rows in view. Every edit leaves what is in view
    /// where it is. ListCells.cs places the cells.
    /// </summary>
    [AddComponentMenu("UI/Gesso/List View")]
    public unsafe partial class ListView : ScrollingView
    {
        [Tooltip("One for each kind of row.")]
        public RectTransform[] prefabs = Array.Empty<RectTransform>();
        [Tooltip("Along the list. For rows that vary it is the estimate."), Min(1)]
        public float rowSize = 32;
        public Edges padding;
        public bool horizontal;
        [Tooltip("Gives each row the size that its cell prefers. A grid ignores this.")]
        public bool measureRows;
        public float gap;
        [Tooltip("Rows this near the viewport have cells too.")]
        public float overscan;
        public bool loop;
        [Tooltip("While the view is at the end, it stays there as the list grows.")]
        public bool stickToEnd;
        [Tooltip("A list that is shorter than the viewport stands at its end.")]
        public bool packAtEnd;
        [Tooltip("Scrolling comes to rest with a row aligned as Snap To says.")]
        public bool snaps;
        public ScrollAlign snapTo;

        [SerializeField, HideInInspector] int count;
        Handle window;
        [NonSerialized] int[] headers = Array.Empty<int>();
        [NonSerialized] (float, float, bool, bool, bool, bool, bool, ScrollAlign) madeWith;
        [NonSerialized] (bool, bool, bool, bool, float, float) madeWithFeel;

        /// <summary>Must make the cell show its Row.</summary>
        public event Action<ListCell> Bind;
        /// <summary>The index of a row's prefab. Without it, every row uses the first.</summary>
        public Func<int, int> KindOf { get; set; }

        /// <summary>Setting it says that anything may have changed. The offset is kept.</summary>
        public int Count
        {
            get => count;
            set => Edited(gesso_window_reset(Window, (uint)value, GESSO_NO_ROW, 0), value);
        }

        /// <summary>The point of the content that lies at the start of the viewport.</summary>
        public double Offset => States[Axis].offset;

        // Change the data, then tell the list before the frame ends.
        public void Insert(int first, int rows = 1) => Edit(GESSO_ROWS_INSERT, first, rows, count + rows);
        public void Remove(int first, int rows = 1) => Edit(GESSO_ROWS_REMOVE, first, rows, count - rows);
        public void Move(int from, int to) => Edit(GESSO_ROWS_MOVE, from, to, count);

        /// <summary>Has those of these rows that are in view bound again.</summary>
        public void Refresh(int first = 0, int rows = int.MaxValue)
        {
            foreach (ListCell cell in pool.Shown)
            {
                if (cell != null && cell.Row >= first && cell.Row - first < rows)
                    cell.IsBound = false;
            }
            IsDirty = cellsAreStale = true;
        }

        /// <summary>The rows, in ascending order, that stick to the start. Give them anew after an edit.</summary>
        public void SetHeaders(ReadOnlySpan<int> rows)
        {
            fixed (int* first = rows)
                Check(gesso_window_set_headers(Window, (uint*)first, (uint)rows.Length));
            headers = rows.ToArray();
            IsDirty = cellsAreStale = true;
        }

        public void ScrollTo(double offset, bool smooth = false)
        {
            SendShape();
            Act(Axis, (uint)(smooth ? GESSO_SCROLL_GLIDE : GESSO_SCROLL_JUMP), offset);
        }

        /// <summary>-1 is the end of the list.</summary>
        public void ScrollToRow(int row, ScrollAlign align = ScrollAlign.Start, bool smooth = false)
        {
            SendShape();
            uint pace = (uint)(smooth ? GESSO_PACE_SMOOTH : GESSO_PACE_INSTANT);
            CheckRows(gesso_window_scroll_to_row(Window, (uint)row, (uint)align, pace));
            IsDirty = true;
        }

        protected override void OnDestroy() => window?.Dispose();

        private protected virtual bool Measures => measureRows;
        private protected override bool Scrolls(int axis) => axis == Axis;

        private protected override int Act(int axis, uint action, double value, gesso_scroll_state* state) =>
            gesso_window_act(Window, action, value, state);

        int Axis => horizontal ? 0 : 1;

        IntPtr Window => (window ?? MakeWindow()).Pointer;

        /// <summary>What the native window takes when it is made.</summary>
        (float, float, bool, bool, bool, bool, bool, ScrollAlign) Settings =>
            (gap, overscan, Measures, loop, stickToEnd, packAtEnd, snaps, snapTo);

        Handle MakeWindow()
        {
            var def = new gesso_window_def
            {
                row_size = rowSize,
                gap = gap,
                overscan = overscan,
                variable = Convert.ToByte(Measures),
                loop = Convert.ToByte(loop),
                stick_to_end = Convert.ToByte(stickToEnd),
                pack_at_end = Convert.ToByte(packAtEnd),
                snaps = Convert.ToByte(snaps),
                snap = (byte)snapTo,
                feel = feel.ToNative(),
            };
            IntPtr pointer;
            Check(gesso_create_window(GESSO_ABI, &def, &pointer));
            window?.Dispose();
            window = new Handle(pointer, own => gesso_destroy_window(own));
            (madeWith, madeWithFeel, shape) = (Settings, feel.Settings, default);
            CheckRows(gesso_window_reset(pointer, (uint)count, GESSO_NO_ROW, 0));
            SetHeaders(headers);
            Refresh();
            return window;
        }

        /// <summary>Takes up changed settings, and leaves the first row in view where it is.</summary>
        void RemakeWindow()
        {
            gesso_shown_row first = default;
            uint row = gesso_window_row_at(Window, Offset);
            bool isScrolled = Offset > 0 && gesso_window_get_row(Window, row, &first) == GESSO_OK;
            MakeWindow();
            SendShape();
            if (isScrolled)
                CheckRows(gesso_window_reset(Window, (uint)count, row, first.start - Offset));
        }

        void Edit(uint kind, int first, int second, int newCount) =>
            Edited(gesso_window_edit(Window, kind, (uint)first, (uint)second), newCount);

        void Edited(int result, int newCount)
        {
            CheckRows(result);
            count = newCount;
            Refresh();
        }

        void CheckRows(int result)
        {
            if (result != GESSO_OK)
                throw new ArgumentException($"Gesso: those rows are out of range for a list of {count}.");
        }
    }
}
