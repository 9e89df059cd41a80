using System;
using Gesso.Native;
using UnityEngine;
using UnityEngine.UI;
using static Gesso.Native.Api;

namespace Gesso
{
    // Gives the rows that the native window lists their cells.
    public unsafe partial class ListView
    {
        /// <summary>Each round measures the rows that the last one's sizes brought into view.</summary>
        const int MaxRounds = 64;
        /// <summary>
        /// Cells lie near an origin that follows the view, since a float cannot place the millionth row.
        /// </summary>
        const double OriginReach = 8192;

        readonly CellPool pool = new CellPool();
        readonly Buffer<gesso_shown_row> rows = new Buffer<gesso_shown_row>();
        [SerializeField, HideInInspector] RectTransform content;
        [NonSerialized] bool cellsAreStale, cellsHaveMoved, ownsContent;
        [NonSerialized] double origin;
        [NonSerialized] uint stickyRow = GESSO_NO_ROW;
        [NonSerialized] (float Viewport, float Start, float End, float Side, float Lane, float Row, int Lanes) shape;

        private protected virtual int LanesIn(float room) => 1;
        private protected virtual float RowSizeFor(float lane) => rowSize;

        internal void NoticeRebuild(ListCell cell)
        {
            if (!Measures || !cell.IsMeasured || Mathf.Abs(PreferredSize(cell) - cell.Place.size) < 0.01f)
                return;
            cell.IsMeasured = false;
            IsDirty = cellsAreStale = true;
        }

        private protected override bool Present()
        {
            SendShape();
            if (!IsDirty)
                return false;
            IsDirty = false;
            MakeContent();
            int rounds = 0;
            while (rounds < MaxRounds && ShowRows())
                rounds++;
            IsDirty |= rounds == MaxRounds;
            Check(gesso_window_present(Window));

            if (Math.Abs(Offset - origin) > OriginReach)
                (origin, cellsHaveMoved) = (Math.Round(Offset), true);
            // Most frames of scrolling move only the content.
            if (cellsHaveMoved)
            {
                cellsHaveMoved = false;
                pool.End();
                foreach (ListCell cell in pool.Shown)
                {
                    if (cell != null)
                        Place(cell);
                }
            }
            float scrolled = (float)(Offset - origin);
            TopLeft.Move(content, horizontal ? new Vector2(-scrolled, 0) : new Vector2(0, scrolled));
            return true;
        }

        void SendShape()
        {
            if (window == null)
                MakeWindow();
            else if (Settings != madeWith || feel.Settings != madeWithFeel)
                RemakeWindow();
            Vector2 size = Viewport.rect.size;
            var (start, end, side, otherSide) = horizontal
                ? (padding.left, padding.right, padding.top, padding.bottom)
                : (padding.top, padding.bottom, padding.left, padding.right);
            float room = size[1 - Axis] - side - otherSide;
            int lanes = LanesIn(room);
            float lane = Mathf.Max(0, (room + gap) / lanes - gap), row = RowSizeFor(lane);
            var next = (size[Axis], start, end, side, lane, row, lanes);
            if (next == shape)
                return;
            if (Measures && lane != shape.Lane)
                Refresh();
            shape = next;
            Check(gesso_window_set_viewport(Window, size[Axis], start, end));
            Check(gesso_window_set_lanes(Window, (uint)lanes));
            Check(gesso_window_set_row_size(Window, row));
            IsDirty = cellsAreStale = true;
        }

        void MakeContent()
        {
            if (ownsContent && content != null)
                return;
            // Instantiate and domain reloads keep the cells but not the pool.
            if (content != null)
                Destroy(content.gameObject);
            var holder = new GameObject("Cells", typeof(RectTransform)) { layer = gameObject.layer };
            (content, ownsContent) = ((RectTransform)holder.transform, true);
            content.SetParent(transform, false);
            content.SetSiblingIndex(0);
            content.anchorMin = content.anchorMax = Vector2.up;
            content.sizeDelta = Vector2.zero;
        }

        /// <summary>Says whether measuring may have changed which rows are in view.</summary>
        bool ShowRows()
        {
            gesso_window_state state;
            Check(gesso_window_rows(Window, &state));
            States[Axis] = state.scroll;
            bool sticks = state.sticky.row != GESSO_NO_ROW;
            if (state.changed == 0 && !cellsAreStale && state.sticky.row == stickyRow)
            {
                if (sticks && pool.Shown[pool.Shown.Count - 1] is ListCell header)
                {
                    header.Place = state.sticky;
                    Place(header);
                }
                return false;
            }

            // A copy, since Bind may edit the list.
            rows.Count = 0;
            for (int i = 0; i < state.shown_count; i++)
            {
                if (state.rows[i].row != state.sticky.row)
                    rows.Add(state.rows[i]);
            }
            if (sticks)
                rows.Add(state.sticky);
            (cellsAreStale, cellsHaveMoved, stickyRow) = (false, true, state.sticky.row);

            BindRows();
            if (sticks && pool.Shown[pool.Shown.Count - 1] is ListCell top &&
                top.Transform.GetSiblingIndex() != content.childCount - 1)
                top.Transform.SetAsLastSibling();
            return cellsAreStale || (Measures && MeasureRows());
        }

        void BindRows()
        {
            pool.Begin();
            for (int i = 0; i < rows.Count; i++)
                pool.Keep((int)rows.Items[i].row);
            pool.FreeTheRest();
            for (int i = 0; i < rows.Count && !cellsAreStale; i++)
            {
                int row = (int)rows.Items[i].row;
                ListCell cell = pool.Shown[i];
                if (cell != null && cell.IsBound)
                {
                    cell.Place = rows.Items[i];
                    continue;
                }
                cell = pool.Shown[i] = pool.Take(cell, KindOf?.Invoke(row) ?? 0, prefabs, content);
                (cell.List, cell.Row, cell.Place, cell.IsBound, cell.IsMeasured) =
                    (this, row, rows.Items[i], true, false);
                Place(cell);
                if (!cell.gameObject.activeSelf)
                    cell.gameObject.SetActive(true);
                Show(cell);
            }
        }

        void Show(ListCell cell)
        {
            try
            {
                Bind?.Invoke(cell);
            }
            catch (Exception error)
            {
                // One bad row must not leave the others without cells.
                Debug.LogException(error, cell);
            }
        }

        bool MeasureRows()
        {
            bool resized = false;
            foreach (ListCell cell in pool.Shown)
            {
                if (cell.IsMeasured)
                    continue;
                LayoutRebuilder.ForceRebuildLayoutImmediate(cell.Transform);
                float size = PreferredSize(cell);
                Check(gesso_window_resize(Window, cell.Place.row, &size, 1));
                resized = cell.IsMeasured = true;
            }
            return resized;
        }

        /// <summary>A cell that prefers nothing keeps the estimate.</summary>
        float PreferredSize(ListCell cell) =>
            LayoutUtility.GetPreferredSize(cell.Transform, Axis) is var size && size > 0 ? size : rowSize;

        void Place(ListCell cell)
        {
            float along = (float)(cell.Place.start - origin);
            float across = shape.Side + cell.Place.lane * (shape.Lane + gap);
            TopLeft.Place(cell.Transform, horizontal
                ? new Rect(along, across, cell.Place.size, shape.Lane)
                : new Rect(across, along, shape.Lane, cell.Place.size));
        }
    }
}
